#include "base/json/parse.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/basic_parser_impl.hpp>
#include <boost/json/value_stack.hpp>
#include <charconv>
#include <unordered_set>
#include <utility>
#include <vector>

namespace gpubench::json {
namespace {

using boost::json::error;
using boost::system::error_code;
using piece = boost::json::string_view;

/// Boost's own handler lets the last of two equal keys win, and rounds doubles loosely.
class tree_builder {
 public:
  static constexpr std::size_t max_object_size = object::max_size();
  static constexpr std::size_t max_array_size = array::max_size();
  static constexpr std::size_t max_key_size = boost::json::string::max_size();
  static constexpr std::size_t max_string_size = boost::json::string::max_size();

  boost::json::value_stack stack;
  std::string complaint;

  static bool on_document_begin(error_code& /*code*/) { return true; }
  static bool on_document_end(error_code& /*code*/) { return true; }
  static bool on_array_begin(error_code& /*code*/) { return true; }
  static bool on_comment_part(piece /*text*/, error_code& /*code*/) { return true; }
  static bool on_comment(piece /*text*/, error_code& /*code*/) { return true; }

  bool on_array_end(std::size_t count, error_code& /*code*/) {
    stack.push_array(count);
    return true;
  }
  bool on_object_begin(error_code& /*code*/) {
    keys_.emplace_back();
    return true;
  }
  bool on_object_end(std::size_t count, error_code& /*code*/) {
    keys_.pop_back();
    stack.push_object(count);
    return true;
  }
  bool on_key_part(piece text, std::size_t /*length*/, error_code& code) {
    return on_number_part(text, code);
  }
  bool on_key(piece text, std::size_t /*length*/, error_code& code) {
    const auto [key, added] = keys_.back().insert(whole(text));
    stack.push_key(*key);
    return added || refuse(fmt::format("repeated key '{}'; keep one of the two", *key), code);
  }
  bool on_string_part(piece text, std::size_t /*length*/, error_code& /*code*/) {
    stack.push_chars(text);
    return true;
  }
  bool on_string(piece text, std::size_t /*length*/, error_code& /*code*/) {
    stack.push_string(text);
    return true;
  }
  bool on_number_part(piece text, error_code& /*code*/) {
    parts_.append(text.data(), text.size());
    return true;
  }
  bool on_int64(std::int64_t number, piece /*text*/, error_code& /*code*/) {
    parts_.clear();
    stack.push_int64(number);
    return true;
  }
  bool on_uint64(std::uint64_t number, piece /*text*/, error_code& /*code*/) {
    parts_.clear();
    stack.push_uint64(number);
    return true;
  }
  bool on_double(double number, piece text, error_code& code) {
    const std::string digits = whole(text);
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    stack.push_double(number);
    return read.ec == std::errc{} || refuse("this number is out of range", code);
  }
  bool on_bool(bool truth, error_code& /*code*/) {
    stack.push_bool(truth);
    return true;
  }
  bool on_null(error_code& /*code*/) {
    stack.push_null();
    return true;
  }

 private:
  std::string whole(piece last) {
    return std::exchange(parts_, {}).append(last.data(), last.size());
  }

  bool refuse(std::string why, error_code& code) {
    complaint = std::move(why);
    code = error::exception;
    return false;
  }

  std::vector<std::unordered_set<std::string>> keys_;
  std::string parts_;
};

/// Boost 1.81 gives a wild place for a slash that starts no comment. It is the first slash with
/// which the text stops being the start of a document.
std::size_t place_of_stray_slash(std::string_view text, const boost::json::parse_options& options) {
  std::vector<std::size_t> slashes;
  for (std::size_t at = 0; (at = text.find('/', at)) != std::string_view::npos; ++at) {
    slashes.push_back(at);
  }
  const auto found = std::ranges::partition_point(slashes, [&](std::size_t at) {
    boost::json::basic_parser<tree_builder> parser(options);
    parser.handler().stack.reset();
    error_code code;
    const std::string_view start = text.substr(0, at + 2);
    parser.write_some(true, start.data(), start.size(), code);
    return !code;
  });
  return found != slashes.end() ? *found : text.size();
}

std::string explain(error_code code, std::string_view before, std::string_view rest) {
  if (code == error::too_deep) {
    return fmt::format("nested deeper than the limit of {} levels", max_depth);
  }
  if (code == error::incomplete || rest.empty()) {
    return "the text ends too soon: it is truncated, or lacks a closing bracket or quote";
  }
  if (code == error::extra_data) {
    return "more text follows the end of the JSON value";
  }
  if (rest.starts_with('\'') || rest.starts_with("“") || rest.starts_with("”")) {
    return "syntax error: JSON needs straight double quotes (\")";
  }
  if (rest.starts_with("\u00a0")) {
    return "syntax error: this is a no-break space; use an ordinary one";
  }
  if (static_cast<unsigned char>(rest[0]) >= 0x80) {
    return "syntax error: a character that is not UTF-8, or is outside quotes";
  }
  if (before.ends_with('\\')) {
    return R"(syntax error: write a backslash in text as \\)";
  }
  const std::size_t last = before.find_last_not_of(" \t\r\n");
  const bool after_value =
      last != std::string_view::npos && !std::string_view("{[,:").contains(before[last]);
  return fmt::format("syntax error at '{}'{}",
                     rest.substr(0, rest.find_first_of("\r\n")).substr(0, 20),
                     after_value ? "; is a comma missing before it?" : "");
}

}  // namespace

value parse(std::string_view text, dialect rules, boost::json::storage_ptr storage) {
  if (text.starts_with("\xef\xbb\xbf")) {
    text.remove_prefix(3);
  }
  if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw bad_input("the file is empty");
  }
  if (text.substr(0, 4).contains('\0')) {
    throw bad_input("this is binary, or text in neither UTF-8 nor UTF-16 with a byte-order mark");
  }
  boost::json::parse_options options;
  options.max_depth = max_depth;
  options.allow_comments = options.allow_trailing_commas = rules == dialect::typed_by_hand;
  boost::json::basic_parser<tree_builder> parser(options);
  tree_builder& builder = parser.handler();
  builder.stack.reset(std::move(storage));

  error_code code;
  std::size_t used = parser.write_some(false, text.data(), text.size(), code);
  if (!code && used == text.size()) {
    return builder.stack.release();
  }
  if (used > text.size()) {
    used = place_of_stray_slash(text, options);
  } else if (const std::string_view read = text.substr(0, used);
             code == error::syntax && read.ends_with('/') && !read.ends_with("*/")) {
    --used;  // later versions stop just after that slash
  }
  const std::string_view before = text.substr(0, used);
  throw bad_input(fmt::format(
      "line {}, column {}: {}", std::ranges::count(before, '\n') + 1, used - before.rfind('\n'),
      builder.complaint.empty()
          ? explain(code ? code : error::extra_data, before, text.substr(used))
          : builder.complaint));
}

std::string_view kind_of(const value& given) {
  switch (given.kind()) {
    case boost::json::kind::null:
      return "null";
    case boost::json::kind::bool_:
      return "true or false";
    case boost::json::kind::string:
      return "text";
    case boost::json::kind::array:
      return "a list";
    case boost::json::kind::object:
      return "an object";
    default:
      return "a number";
  }
}

}  // namespace gpubench::json
