// One buffer on a device, between guard zones, with the application's copies of its data. The five
// memory modes are composed here from what a backend offers.
#pragma once

#include "measure/commands.hpp"
#include "measure/fit.hpp"

namespace gpubench::measure {

class guarded_buffer {
 public:
  /// `staging` is pinned, large enough, and outlives it; only the staged mode uses it.
  guarded_buffer(backend_proxy& backend, const planned_buffer& plan, std::size_t index,
                 results::memory_mode mode, const allocation& staging);

  [[nodiscard]] const planned_buffer& plan() const { return plan_; }
  [[nodiscard]] placement place() const {
    return {.memory = working_.handle.get(),
            .offset_bytes = layout_.offset_bytes,
            .data_bytes = plan_.bytes,
            .total_bytes = layout_.total_bytes};
  }
  /// The data as filled, and as last downloaded. Null where the role has none.
  [[nodiscard]] std::byte* initial() const { return initial_; }
  [[nodiscard]] std::byte* result() const { return result_; }

  /// Overwrites the data, on the device and in `result`, with a word that no check accepts. The
  /// first call also writes the guards, and lets the backend's threads touch the pages first.
  void poison(std::uint32_t word);
  void poison_on_device(std::uint32_t word);
  /// Has `fill(initial())` write the data, and puts it on the device.
  void load(const std::function<void(std::byte*)>& fill);
  /// Puts the initial data back on the device.
  void restore();

  /// What the write and read phases time.
  void upload();
  void download();

  /// Whether its first bytes on the device are as the last poisoning left them.
  [[nodiscard]] bool starts_with_poison() const;
  /// Throws wrong_result if a guard was written, or an input that the kernel uses in place.
  void require_intact() const;
  /// Throws wrong_result if this is an input, and its copy on the device was written.
  void require_copy_intact() const;

 private:
  std::byte* application_memory();
  [[nodiscard]] std::vector<std::byte> on_device(std::uint64_t offset_bytes,
                                                 std::uint64_t bytes) const;
  [[nodiscard]] bool in_place() const { return mode_ == results::memory_mode::host; }

  backend_proxy& backend_;
  planned_buffer plan_;
  results::memory_mode mode_;
  guarded_layout layout_;
  const allocation& staging_;
  std::uint32_t guard_word_;
  std::optional<std::uint32_t> poison_word_;
  std::uint64_t input_digest_ = 0;
  std::vector<system::mapped_memory> ordinary_;
  std::vector<allocation> pinned_;  ///< initial first, result last
  allocation working_;
  std::byte* initial_ = nullptr;
  std::byte* result_ = nullptr;
};

}  // namespace gpubench::measure
