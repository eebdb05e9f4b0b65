#include "lib/glsl/es_consts.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <set>
#include <span>
#include <string_view>
#include <vector>

namespace gpubench::glsl {
namespace {

using tokens = std::span<const std::string_view>;

bool is_word_letter(unsigned char each) { return std::isalnum(each) != 0 || each == '_'; }
bool is_word(std::string_view token) { return is_word_letter(token.front()); }

/// Words, line ends and single marks, without comments.
std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> found;
  while (!text.empty()) {
    std::size_t length = 1;
    if (text.starts_with("//")) {
      length = text.find('\n');
    } else if (text.starts_with("/*")) {
      length = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (is_word(text)) {
      length = std::ranges::find_if_not(text, is_word_letter) - text.begin();
      found.push_back(text.substr(0, length));
    } else if (text.front() != ' ' && text.front() != '\t') {
      found.push_back(text.substr(0, 1));
    }
    text.remove_prefix(std::min(length, text.size()));
  }
  return found;
}

void add_words_until(std::string_view end, tokens rest, std::set<std::string_view>& words) {
  std::copy_if(rest.begin(), std::ranges::find(rest, end), std::inserter(words, words.end()),
               is_word);
}

/// Whether "TYPE NAME[" starts at `at`.
bool declares_array(tokens all, std::size_t at) {
  const std::string_view type = all[at];
  return at + 2 < all.size() && is_word(type) && is_word(all[at + 1]) && all[at + 2] == "[" &&
         type != "return" && type != "else" && type != "do" && (at == 0 || all[at - 1] != "define");
}

}  // namespace

std::string without_run_time_consts(std::string text) {
  const std::vector<std::string_view> all = tokens_of(text);
  std::set<std::string_view> in_lengths;
  // Backwards, since a name is declared before it is used.
  for (std::size_t at = all.size(); at-- > 0;) {
    const tokens rest = tokens(all).subspan(at);
    if (declares_array(all, at)) {
      add_words_until("]", rest.subspan(2), in_lengths);
    } else if (rest[0] == "const" && rest.size() > 3 && in_lengths.erase(rest[2]) != 0) {
      add_words_until(";", rest.subspan(3), in_lengths);
    } else if (rest[0] == "const") {
      std::fill_n(text.begin() + (rest[0].data() - text.data()), rest[0].size(), ' ');
    }
  }
  return text;
}

}  // namespace gpubench::glsl
