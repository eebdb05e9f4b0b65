#include "config/node.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/json/write.hpp"
#include "config/numbers.hpp"

namespace gpubench::config {

node node::in_file(const json::value& root, const std::string& file) {
  return {root, file, ": ", false};
}

node node::on_command_line(const json::value& given, const std::string& option) {
  return {given, option, ".", true};
}

void node::refuse(const std::string& cause) const { throw bad_input(place_ + ": " + cause); }

void node::wrong_type(const char* wanted) const {
  refuse(fmt::format("expected {}, found {}", wanted, json::kind_of(*value_)));
}

void node::for_each(const reader& visit) const {
  const json::array* items = value_->if_array();
  if (items == nullptr) {
    return visit(*this);
  }
  if (items->empty()) {
    refuse("the list is empty; leave the key out to get the default");
  }
  if (items->size() > max_cases) {
    refuse(
        fmt::format("the list has {} items, and the limit is {} cases", items->size(), max_cases));
  }
  for (std::size_t i = 0; i < items->size(); ++i) {
    visit({(*items)[i], typed_as_text_ ? place_ : fmt::format("{}[{}]", place_, i), ".",
           typed_as_text_});
  }
}

void node::read_fields(const std::vector<field>& known,
                       const std::function<void(const std::string&, const node&)>& other) const {
  if (!is_object()) {
    wrong_type("an object");
  }
  std::vector<std::string> names(known.size());
  std::ranges::transform(known, names.begin(), &field::first);
  std::set<std::string> seen;
  for (const auto& entry : value_->get_object()) {
    const std::string key = entry.key();
    if (!seen.insert(text::folded(key)).second) {
      refuse(fmt::format("repeated key '{}', in another spelling; keep one of the two", key));
    }
    const node inner(entry.value(), place_ + key_separator_ + key, ".", typed_as_text_);
    if (const auto found = text::find_name(key, names)) {
      known[*found].second(inner);
    } else if (other) {
      other(key, inner);
    } else {
      refuse(text::unknown_name("key", key, names));
    }
  }
}

std::string node::text() const {
  if (!value_->is_string()) {
    wrong_type("text");
  }
  return spelling();
}

std::string node::spelling() const {
  if (value_->is_structured() || value_->is_null()) {
    wrong_type("text or a number");
  }
  std::string spelt =
      value_->is_string() ? std::string(value_->get_string()) : json::write(*value_);
  if (spelt.contains('\0')) {
    refuse("the text holds a NUL character");
  }
  return spelt;
}

typed_name node::selector() const {
  if (text::trimmed(spelling()).empty()) {
    refuse("the device's name is empty");
  }
  return {spelling(), place_};
}

std::string node::number() const {
  if (!value_->is_number() && !typed_as_text_) {
    wrong_type("a number");
  }
  return spelling();
}

bool node::truth() const {
  if (!value_->is_bool()) {
    wrong_type("true or false");
  }
  return value_->get_bool();
}

std::uint64_t node::size() const {
  const std::string typed = spelling();
  return at_place(place_, [&] { return parse_size(typed); });
}

std::uint64_t node::count(std::uint64_t least, std::uint64_t most) const {
  const std::string typed = number();
  const std::uint64_t found = at_place(place_, [&] { return parse_count(typed); });
  if (found < least || found > most) {
    refuse(fmt::format("{} is out of range; it must be from {} to {}", typed, least, most));
  }
  return found;
}

double node::positive(double most) const {
  const std::string typed = number();
  const double found = at_place(place_, [&] { return parse_real(typed); });
  if (found <= 0 || found > most) {
    refuse(fmt::format("{} is out of range; it must be above 0, and at most {}", typed, most));
  }
  return found;
}

}  // namespace gpubench::config
