#include "base/text/names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "base/error.hpp"

namespace gpubench::text {
namespace {

/// Edits from one to the other, where swapping two neighbours is one edit.
std::size_t distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] != b[j - 1])});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
  return text.substr(0, text.find_last_not_of(space) + 1);
}

std::string folded(std::string_view name) {
  std::string result(trimmed(name));
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    } else if (c == '-') {
      c = '_';
    }
  }
  return result;
}

bool same_name(std::string_view a, std::string_view b) { return folded(a) == folded(b); }

std::optional<std::size_t> find_name(std::string_view typed,
                                     const std::vector<std::string>& names) {
  const auto found = std::ranges::find(names, folded(typed), folded);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::string unknown_name(std::string_view what, std::string_view typed,
                         const std::vector<std::string>& names) {
  constexpr std::size_t longest_quoted = 80;
  typed = typed.substr(0, longest_quoted);
  const std::string start = fmt::format("unknown {} '{}'", what, typed);
  if (names.empty()) {
    return start + "; there are none";
  }
  const std::string wanted = folded(typed);
  const auto edits = [&](const std::string& name) { return distance(wanted, folded(name)); };
  const std::string& nearest = *std::ranges::min_element(names, {}, edits);
  if (edits(nearest) <= std::max<std::size_t>(2, nearest.size() / 3)) {
    return fmt::format("{}; did you mean '{}'?", start, nearest);
  }
  return fmt::format("{}; choose from: {}", start, fmt::join(names, ", "));
}

std::size_t choose(std::string_view what, std::string_view typed,
                   const std::vector<std::string>& names) {
  if (const auto found = find_name(typed, names)) {
    return *found;
  }
  throw bad_input(unknown_name(what, typed, names));
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string all;
  for (const std::string& part : parts) {
    all.append(all.empty() || part.empty() ? "" : separator).append(part);
  }
  return all;
}

std::string some_of(std::vector<std::string> names) {
  constexpr std::size_t most = 12;
  const std::size_t count = names.size();
  names.resize(std::min(count, most));
  return joined(names) + (count > most ? fmt::format(" and {} more", count - most) : "");
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gpubench::text
