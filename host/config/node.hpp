// A value in a config or on the command line, which knows its place for messages.
#pragma once

#include <functional>

#include "base/json/parse.hpp"
#include "base/text/names.hpp"
#include "config/config.hpp"

namespace gpubench::config {

/// Runs `body`, putting `place` before the message of any bad_input from it.
template <class Body>
auto at_place(const std::string& place, const Body& body) {
  try {
    return body();
  } catch (const bad_input& error) {
    throw bad_input(place + ": " + error.what());
  }
}

/// Each reader throws bad_input with the place and the cause.
class node {
 public:
  using reader = std::function<void(const node&)>;
  using field = std::pair<std::string, reader>;

  /// A config's root; `file` is how messages name it.
  static node in_file(const json::value& root, const std::string& file);
  /// An option's text, or a list of texts.
  static node on_command_line(const json::value& given, const std::string& option);

  [[nodiscard]] const std::string& place() const { return place_; }
  [[nodiscard]] bool is_object() const { return value_->is_object(); }
  [[noreturn]] void refuse(const std::string& cause) const;

  /// Visits a list's items; any other value stands for a list of one.
  void for_each(const reader& visit) const;

  /// Visits an object's keys. One that is not among `known` goes to `other`, or is refused.
  void read_fields(const std::vector<field>& known,
                   const std::function<void(const std::string&, const node&)>& other = {}) const;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] typed_name name() const { return {text(), place_}; }
  /// Text or a number that chooses devices.
  [[nodiscard]] typed_name selector() const;
  /// Text, or a number or truth value as text.
  [[nodiscard]] std::string spelling() const;
  [[nodiscard]] bool truth() const;
  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] std::uint64_t count(std::uint64_t least, std::uint64_t most) const;
  /// Above 0.
  [[nodiscard]] double positive(double most) const;

  template <class Enum>
  [[nodiscard]] Enum choice(const char* what) const {
    const std::string typed = text();
    return at_place(place_, [&] { return text::choose<Enum>(what, typed); });
  }

  /// `read(item)` for each item.
  template <class Read>
  [[nodiscard]] auto list(const Read& read) const {
    std::vector<std::decay_t<std::invoke_result_t<Read, const node&>>> items;
    for_each([&](const node& item) { items.push_back(std::invoke(read, item)); });
    return items;
  }

 private:
  node(const json::value& given, std::string place, const char* key_separator, bool typed_as_text)
      : value_(&given),
        place_(std::move(place)),
        key_separator_(key_separator),
        typed_as_text_(typed_as_text) {}

  [[noreturn]] void wrong_type(const char* wanted) const;
  [[nodiscard]] std::string number() const;

  const json::value* value_;
  std::string place_;
  const char* key_separator_;
  bool typed_as_text_;
};

}  // namespace gpubench::config
