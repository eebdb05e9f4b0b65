// Declaring options and reading their values.
#pragma once

#include <gpubench/option.h>

#include <cstdint>
#include <gpubench/cpp/boundary.hpp>
#include <string_view>

namespace gpubench {

/// A workload parameter or a backend option. Its strings must outlive the plugin: use literals.
struct option {
  const char* name;
  const char* description = "";
  gb_option_type type = GB_OPTION_INTEGER;
  std::string default_value;
  double minimum = 0;
  double maximum = 0;
  std::vector<const char*> choices;

  [[nodiscard]] gb_option view() const {
    return sized(gb_option{0, type, name, description, default_value.c_str(), minimum, maximum,
                           choices.data(), choices.size()});
  }
};

inline option integer_option(const char* name, const char* description, std::int64_t initial,
                             double minimum, double maximum) {
  return {name, description, GB_OPTION_INTEGER, std::to_string(initial), minimum, maximum, {}};
}

/// `initial` is text, so that it reaches users exactly as written.
inline option real_option(const char* name, const char* description, const char* initial,
                          double minimum, double maximum) {
  return {name, description, GB_OPTION_REAL, initial, minimum, maximum, {}};
}

/// The first choice is the default.
inline option choice_option(const char* name, const char* description,
                            const std::vector<const char*>& choices) {
  return {name, description, GB_OPTION_CHOICE, choices.at(0), 0, 0, choices};
}

inline option text_option(const char* name, const char* description, const char* initial) {
  return {name, description, GB_OPTION_TEXT, initial, 0, 0, {}};
}

/// Its value is an absolute path, or empty when the user gave none.
inline option file_option(const char* name, const char* description) {
  return {name, description, GB_OPTION_FILE, "", 0, 0, {}};
}

/// Values by name. Asking for one that was not declared throws.
class settings {
 public:
  settings(const gb_setting* values, std::uint64_t count) : values_(adopt(values, count)) {}

  [[nodiscard]] std::int64_t integer(std::string_view name) const { return at(name).integer; }
  [[nodiscard]] double real(std::string_view name) const { return at(name).real; }
  [[nodiscard]] std::string_view text(std::string_view name) const { return at(name).text; }

  [[nodiscard]] const gb_setting* find(std::string_view name) const {
    const auto found = std::ranges::find(values_, name, &gb_setting::name);
    return found == values_.end() ? nullptr : &*found;
  }

 private:
  [[nodiscard]] const gb_setting& at(std::string_view name) const {
    if (const gb_setting* found = find(name)) {
      return *found;
    }
    throw std::invalid_argument("'" + std::string(name) + "' is read but not declared");
  }

  std::vector<gb_setting> values_;
};

}  // namespace gpubench
