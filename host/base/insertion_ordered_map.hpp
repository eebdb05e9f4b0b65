// A map that keeps its keys in the order in which they first came.
#pragma once

#include <map>
#include <vector>

namespace gpubench {

template <class Key, class Value>
class insertion_ordered_map {
 public:
  /// Both add the key if it is new, which invalidates references to the values.
  std::size_t index_of(const Key& key) {
    if (!keys_.empty() && keys_.back() == key) {
      return keys_.size() - 1;  // sorted input needs no search
    }
    const auto [known, added] = indices_.try_emplace(key, keys_.size());
    if (added) {
      keys_.push_back(key);
      values_.emplace_back();
    }
    return known->second;
  }
  Value& operator[](const Key& key) { return values_[index_of(key)]; }

  [[nodiscard]] const std::vector<Key>& keys() const { return keys_; }
  [[nodiscard]] const std::vector<Value>& values() const { return values_; }

 private:
  std::map<Key, std::size_t> indices_;
  std::vector<Key> keys_;
  std::vector<Value> values_;
};

}  // namespace gpubench
