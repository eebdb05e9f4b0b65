// A group sequential test of a ratio of times, looked at again as pairs of workers come in.
#pragma once

#include "compare/verdict.hpp"

namespace gpubench::ab {

/// With fewer, Student's t is too wide to decide anything. Each side goes first twice.
constexpr std::size_t fewest_pairs = 4;

/// Whether the data may be looked at after this many pairs. The error rate is shared out between
/// these few looks and one more, when the budget ends, so that stopping early cannot inflate it.
bool is_look(std::size_t pairs);

/// Fills in the ratio, its interval, what could be detected, and the verdict, from two or more
/// pairs' log ratios. `cases` is how many are being compared.
void judge(compare::comparison& subject, std::vector<double> log_ratios, std::size_t cases,
           double threshold);

}  // namespace gpubench::ab
