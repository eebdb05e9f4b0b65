// What the bare vector_add programs share. None of it comes from gpubench.
#pragma once

#include <algorithm>
#include <chrono>
#include <iostream>
#include <random>
#include <string>
#include <vector>

struct bare_job {
  unsigned device;  ///< its index
  unsigned elements;
  unsigned lanes;  ///< elements for each item: 1 or 4, dividing `elements`
  unsigned group;
  unsigned batch;  ///< launches in one timed span

  [[nodiscard]] unsigned items() const { return elements / lanes; }
  [[nodiscard]] unsigned groups() const { return (items() + group - 1) / group; }
  [[nodiscard]] std::size_t bytes() const { return sizeof(float) * elements; }

  /// Random, as some GPUs compress regular data.
  [[nodiscard]] std::vector<float> data() const {
    std::vector<float> values(elements);
    std::minstd_rand bits;
    std::ranges::generate(values, [&] { return std::uniform_real_distribution(-1.F, 1.F)(bits); });
    return values;
  }

  /// The median time of one launch, over the later half of a short run of `span_ns()` calls.
  template <class Span>
  [[nodiscard]] double median_ns(const Span& span_ns) const {
    using clock = std::chrono::steady_clock;
    std::vector<double> spans;
    span_ns();
    for (const auto end = clock::now() + std::chrono::milliseconds(300);
         spans.size() < 10 || clock::now() < end;) {
      spans.push_back(span_ns());
    }
    spans.erase(spans.begin(), spans.begin() + std::ssize(spans) / 2);
    std::ranges::sort(spans);
    return spans[spans.size() / 2] / batch;
  }
};

/// The whole of `main`: prints the nanoseconds that `measure` gives.
inline int bare_main(int count, char** words, double (*measure)(const bare_job&)) {
  try {
    if (count != 6) {
      throw std::invalid_argument("arguments: DEVICE ELEMENTS LANES GROUP BATCH");
    }
    const auto number = [&](int i) { return static_cast<unsigned>(std::stoul(words[i])); };
    std::cout << measure({number(1), number(2), number(3), number(4), number(5)}) << '\n';
    return 0;
  } catch (const std::exception& error) {
    std::cerr << words[0] << ": " << error.what() << '\n';
    return 1;
  }
}
