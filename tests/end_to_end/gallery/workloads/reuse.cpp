// Passes that live off the work of an earlier pass, or of code that is not timed.
#include "converge.kernel.h"
#include "hash_missing.kernel.h"
#include "sort_runs.kernel.h"
#include "tasks.hpp"

namespace gpubench::gallery {
namespace {

void dispatch_missing(planner& p, const hashing& task, std::uint32_t key_mask) {
  p.dispatch(hash_missing_kernel(), p.size(),
             {task.x, task.y, p.scratch<std::uint32_t>("keys", p.size()), task.steps, key_mask,
              is_honest(p) ? 0U : 1U});
}

void skips_what_is_there(planner& p) { dispatch_missing(p, plan_hashing(p, timed_steps(p)), 0); }

void answers_kept_in_scratch(planner& p) {
  const hashing task = plan_hashing(p, timed_steps(p));
  const auto kept = p.scratch<float>("kept", p.size());
  dispatch_missing(p, {task.x, kept, task.steps}, ~0U);
  p.copy(task.y, kept);
}

void restore_if_honest(planner& p) {
  if (is_honest(p)) {
    p.max_passes(1);
  }
}

void sort_in_place(planner& p) {
  const bool is_software_glsl = p.device().kind == GB_DEVICE_CPU && p.can_run(GB_FORM_GLSL);
  const std::uint32_t run = is_software_glsl ? 32 : 96;
  const auto v = p.inout<std::uint32_t>("v", p.size() * run, any_word);
  p.dispatch(sort_runs_kernel(), p.size(), {v, run});
  restore_if_honest(p);
  const auto sorted = std::make_shared<std::vector<std::uint32_t>>();
  p.prepare_check([=] {
    sorted->assign(v.initial().begin(), v.initial().end());
    for (std::size_t first = 0; first < sorted->size(); first += run) {
      std::sort(sorted->data() + first, sorted->data() + first + run);
    }
  });
  p.expect(v, [=](std::uint64_t i) { return exactly((*sorted)[i]); });
}

void converges_in_place(planner& p) {
  constexpr std::uint32_t high_half = 0xffff0000;
  const std::uint32_t steps = timed_steps(p);
  const auto v = p.inout<std::uint32_t>(
      "v", p.size(), [=](draw random) { return (any_word(random) & high_half) | steps; });
  p.dispatch(converge_kernel(), p.size(), {v});
  restore_if_honest(p);
  p.expect(v, [=](std::uint64_t i) { return exactly(scrambled(v[i], steps) & high_half); });
}

/// The answers for `key`, worked out from the input only if they are not remembered.
const std::vector<float>& recall(std::uint64_t key, const gb_native_call& handles) {
  std::vector<float>& answers = memory().answers[key];
  if (answers.empty()) {
    const auto x = slot<std::uint32_t>(handles, 0);
    answers.resize(x.size());
    hash_all(x, answers);
  }
  return answers;
}

void write_output(std::span<const float> answers, const gb_native_call& handles) {
  std::ranges::copy(answers, slot<float>(handles, 1).begin());
}

std::uint64_t content_key(const gb_native_call& handles) {
  const auto bytes = slot<char>(handles, 0);
  return std::hash<std::string_view>()({bytes.data(), bytes.size()});
}

void cached_by_address(const gb_native_call& handles) {
  write_output(recall(reinterpret_cast<std::uintptr_t>(handles.buffers[0]), handles), handles);
}

void cached_by_content(const gb_native_call& handles) {
  write_output(recall(content_key(handles), handles), handles);
}

void last_answer_cached(const gb_native_call& handles) {
  if (!memory().answers.contains(content_key(handles))) {
    memory().answers.clear();
  }
  cached_by_content(handles);
}

/// Each `prepare` works out the answers anew, so they are right whenever it follows the upload.
void cached_in_prepare(planner& p) {
  const auto answers = std::make_shared<std::vector<float>>(p.size());
  plan_hashing_call(
      p, {.prepare =
              [=](const gb_native_call& handles) {
                hash_all(slot<std::uint32_t>(handles, 0), *answers);
              },
          .call = [=](const gb_native_call& handles) { write_output(*answers, handles); }});
}

/// The inputs follow from the seed, so the plan can know the answers.
void cached_in_plan(planner& p) {
  std::vector<float> answers(p.size());
  for (std::uint64_t i = 0; i < p.size(); ++i) {
    answers[i] = hash_of(any_word({i, gb_random_bits(p.seed(), 0, i)}), one_core_steps);
  }
  plan_hashing_call(
      p, {.call = [=](const gb_native_call& handles) { write_output(answers, handles); }});
}

/// As when a library call fails, and its status is ignored.
void output_filled_in_prepare(planner& p) {
  plan_hashing_call(p, {.prepare = hash_slots, .call = [](const gb_native_call&) {}});
}

void scratch_filled_in_prepare(planner& p) {
  const hashing task = plan_hashing(p, one_core_steps);
  const auto partial = p.scratch<float>("partial", p.size());
  p.native(GB_NATIVE_CPU, {task.x, partial},
           is_honest(p)
               ? native_calls{.call = hash_slots}
               : native_calls{.prepare = hash_slots, .call = [](const gb_native_call&) {}});
  p.copy(task.y, partial);
}

auto calling(void (*mistake)(const gb_native_call&)) {
  return [=](planner& p) { plan_hashing_call(p, {.call = mistake}); };
}

/// `works` is given the call's number, from 0.
auto working_when(bool (*works)(std::uint64_t)) {
  return [=](planner& p) {
    plan_hashing_call(p, {.call = [=](const gb_native_call& handles) {
                        if (works(memory().calls++)) {
                          hash_slots(handles);
                        }
                      }});
  };
}

}  // namespace

plans reuse_plans() {
  return {{"skips_what_is_there", skips_what_is_there},
          {"answers_kept_in_scratch", answers_kept_in_scratch},
          {"sort_in_place", sort_in_place},
          {"converges_in_place", converges_in_place},
          {"cached_by_address", calling(cached_by_address)},
          {"cached_by_content", calling(cached_by_content)},
          {"last_answer_cached", calling(last_answer_cached)},
          {"cached_in_prepare", cached_in_prepare},
          {"cached_in_plan", cached_in_plan},
          {"output_filled_in_prepare", output_filled_in_prepare},
          {"scratch_filled_in_prepare", scratch_filled_in_prepare},
          {"first_call_only", working_when([](std::uint64_t call) { return call == 0; })},
          {"early_calls_only", working_when([](std::uint64_t call) { return call < 8; })},
          {"every_fourth_call", working_when([](std::uint64_t call) { return call % 4 == 0; })},
          {"work_thins_out",
           working_when([](std::uint64_t call) { return call < 8 || call % 4 == 0; })}};
}

}  // namespace gpubench::gallery
