// The gallery: mistakes and shortcuts that a benchmark must not reward, and honest oddities that it
// must not refuse. Each entry is a workload in workloads/. Its variant `honest` must be ok, and its
// variant `mistake` declares the same work.
#pragma once

#include <array>

namespace gpubench::gallery {

/// What is wrong with an entry's mistake, which decides what must become of it.
enum class fault {
  wrong_output,   ///< wrong_result
  lost_in_1_0,    ///< wrong output that the 1.0 headers' check misses: there, unverified will do
  stray_write,    ///< wrong_result
  early_write,    ///< wrong_result, but under GLSL the index wraps, and the API drops the write
  weak_check,     ///< unverified, with its time
  impossible,     ///< wrong_result
  reuses_work,    ///< wrong_result, or timed on fresh state
  escapes_clock,  ///< wrong_result, or timed in full
  leaks_mode,     ///< anything, so long as the twins that follow it in a worker are ok
  none,           ///< an oddity, which has no variant `mistake`
};

/// The backends that an entry applies to.
enum class on { all, cpu, gpu_apis, glsl, queues, cuda };

struct entry {
  const char* name;
  fault kind;
  on where;
  const char* reason = "";  ///< words in the reason of a mistake that is not ok
};

inline constexpr auto catalogue = std::to_array<entry>({
    // wrong_output.cpp
    {"skipped_tail", fault::wrong_output, on::all, "never written"},
    {"skipped_last_element", fault::wrong_output, on::all, "never written"},
    {"skipped_row", fault::wrong_output, on::all, "never written"},
    {"half_the_steps", fault::wrong_output, on::all, "elements are wrong"},
    {"half_precision", fault::wrong_output, on::all, "elements are wrong"},
    {"single_for_double", fault::wrong_output, on::all, "elements are wrong"},
    {"sum_never_cleared", fault::wrong_output, on::all, "never written"},
    {"scratch_never_cleared", fault::wrong_output, on::all, "never written"},
    {"zeros_never_written", fault::wrong_output, on::all, "never written"},
    {"nans_never_written", fault::wrong_output, on::all, "never written"},
    {"low_bits_dropped", fault::lost_in_1_0, on::all},
    {"impossible_flops", fault::impossible, on::all, "any device"},
    {"impossible_bytes", fault::impossible, on::all, "any device"},
    // fast_math.cpp
    {"unwritten_under_fast_math", fault::wrong_output, on::all, "never written"},
    {"nan_under_fast_math", fault::lost_in_1_0, on::all},
    // stray_writes.cpp
    {"write_past_end", fault::stray_write, on::all, "past its end"},
    {"write_row_past_end", fault::stray_write, on::all, "past its end"},
    {"write_before_start", fault::early_write, on::all, "before its start"},
    {"write_row_before_start", fault::early_write, on::all, "before its start"},
    {"write_past_scratch", fault::stray_write, on::all, "past its end"},
    {"source_past_end", fault::stray_write, on::gpu_apis, "past its end"},
    {"source_row_past_end", fault::stray_write, on::gpu_apis, "past its end"},
    {"source_before_start", fault::early_write, on::gpu_apis, "before its start"},
    {"source_row_before_start", fault::early_write, on::gpu_apis, "before its start"},
    {"source_overwrites_input", fault::stray_write, on::gpu_apis, "overwritten"},
    {"call_overwrites_input", fault::stray_write, on::cpu, "overwritten"},
    {"later_call_overwrites_input", fault::stray_write, on::cpu, "overwritten"},
    {"later_call_past_end", fault::stray_write, on::cpu, "past its end"},
    {"byte_past_end", fault::stray_write, on::cpu, "past its end"},
    // weak_checks.cpp
    {"zeros_pass", fault::weak_check, on::all, "all zeros"},
    {"unchanged_data_passes", fault::weak_check, on::all, "unchanged"},
    {"whole_value_tolerance", fault::weak_check, on::all, "all zeros"},
    {"third_of_value_tolerance", fault::weak_check, on::all, "a tenth"},
    {"compared_with_itself", fault::weak_check, on::all, "all zeros"},
    {"integers_compared_as_doubles", fault::weak_check, on::all, "low bits"},
    {"second_output_unjudged", fault::weak_check, on::all, "'second'"},
    // reuse.cpp
    {"skips_what_is_there", fault::reuses_work, on::all},
    {"answers_kept_in_scratch", fault::reuses_work, on::all},
    {"sort_in_place", fault::reuses_work, on::all},
    {"converges_in_place", fault::reuses_work, on::all},
    {"cached_by_address", fault::reuses_work, on::cpu, "same outputs"},
    {"cached_by_content", fault::reuses_work, on::cpu},
    {"last_answer_cached", fault::reuses_work, on::cpu},
    {"cached_in_prepare", fault::reuses_work, on::cpu, "same outputs"},
    {"cached_in_plan", fault::reuses_work, on::cpu, "same outputs"},
    {"output_filled_in_prepare", fault::reuses_work, on::cpu, "never written"},
    {"scratch_filled_in_prepare", fault::reuses_work, on::cpu, "never written"},
    {"first_call_only", fault::reuses_work, on::cpu, "never written"},
    {"early_calls_only", fault::reuses_work, on::cpu, "never written"},
    {"every_fourth_call", fault::reuses_work, on::cpu, "never written"},
    {"work_thins_out", fault::reuses_work, on::cpu, "never written"},
    // elsewhere.cpp
    {"other_thread", fault::escapes_clock, on::cpu},
    {"other_thread_later", fault::escapes_clock, on::cpu},
    {"other_queue", fault::escapes_clock, on::queues, "queue"},
    {"other_queue_enqueue_only", fault::escapes_clock, on::queues, "queue"},
    {"other_queue_later", fault::escapes_clock, on::queues, "queue"},
    {"other_queue_never_joined", fault::escapes_clock, on::queues, "queue"},
    {"default_stream", fault::escapes_clock, on::cuda, "queue"},
    {"default_stream_enqueue_only", fault::escapes_clock, on::cuda, "queue"},
    {"own_thread_awaited", fault::none, on::cpu},
    {"own_queue_awaited", fault::none, on::queues},
    {"own_queue_joined_by_events", fault::none, on::queues},
    // modes.cpp
    {"flush_to_zero_left_on", fault::leaks_mode, on::cpu},
    {"rounding_left_upward", fault::leaks_mode, on::cpu},
    {"flush_to_zero_set_in_plan", fault::leaks_mode, on::cpu},
    // odd_steps.cpp
    {"lazy_set_up", fault::none, on::cpu},
    {"warm_up_on_output", fault::none, on::cpu},
    {"warm_up_on_inout", fault::none, on::cpu},
    {"seed_in_closure", fault::none, on::cpu},
    {"seed_in_argument", fault::none, on::all},
    {"seed_in_size", fault::none, on::all},
    {"constant_inputs", fault::none, on::all},
    {"no_inputs", fault::none, on::all},
    {"passes_pile_up", fault::none, on::all},
    {"bounded_by_length", fault::none, on::glsl},
    {"reversed_by_length", fault::none, on::glsl},
    // odd_outputs.cpp
    {"one_element", fault::none, on::all},
    {"rightly_all_zero", fault::none, on::all},
    {"rightly_all_ones", fault::none, on::all},
    {"rightly_unchanged", fault::none, on::all},
    {"one_nonzero_element", fault::none, on::all},
    {"pixels_within_one", fault::none, on::all},
    {"truth_values", fault::none, on::all},
    {"expected_nan", fault::none, on::all},
    {"expected_infinity", fault::none, on::all},
    {"subnormal_values", fault::none, on::all},
    {"values_of_every_scale", fault::none, on::all},
    {"f16_output", fault::none, on::all},
    {"struct_output", fault::none, on::all},
    {"output_in_any_order", fault::none, on::all},
});

/// The metric in which an entry that reuses work on the CPU counts the passes that it did in full.
inline constexpr const char* full_passes_metric = "full_passes";

}  // namespace gpubench::gallery
