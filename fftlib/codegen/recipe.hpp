#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "codegen/stages.hpp"
#include "codegen/step.hpp"
#include "device/target.hpp"
#include "problem/operation.hpp"

namespace clproof::fft {

// A plan before it meets a driver: kernels that run one after the other, and the memory that they need.
class Recipe {
 public:
  // `title` heads the plan's description.
  explicit Recipe(std::string title);

  void add(Step step);
  void replace_steps(Step step) { steps_ = {std::move(step)}; }
  void set_operation(std::shared_ptr<const Operation> operation) { operation_ = std::move(operation); }
  void set_decision(std::string text) { decision_ = std::move(text); }

  // An execution is refused unless the caller's buffer, and for planar data its twin, has `bytes`.
  // Those before `first_byte` are not used.
  void require_buffer(const Place& place, std::size_t bytes, std::size_t first_byte = 0);

  const std::string& title() const { return title_; }
  const std::shared_ptr<const Operation>& operation() const { return operation_; }
  const std::string& decision() const { return decision_; }
  const std::vector<Step>& steps() const { return steps_; }
  std::size_t required_bytes(Role role) const { return required_bytes_.at(static_cast<std::size_t>(role)); }
  std::size_t first_byte(Role role) const { return first_bytes_.at(static_cast<std::size_t>(role)); }
  std::size_t scratch_bytes() const { return required_bytes(Role::kScratch); }
  std::size_t table_bytes() const;
  Access access(Role role) const;

  std::string kernel_name(std::size_t step) const;
  std::string source() const;
  std::string describe() const;

  // Compiled after the source, it stops the build if the callback that gets `user_data` has the wrong type.
  std::string type_check(Role user_data) const;

  // Throws an Error if the target cannot hold the buffers and tables so far.
  void check_memory(const Target& target) const;

  // The same for a finished recipe, and if the target cannot count that far.
  void check_fits(const Target& target) const;

  // Throws an Error if the target is in no-scratch mode, and scratch and tables are beyond its allowance.
  // `advice` ends its message.
  void check_no_scratch(const Target& target, std::size_t data_bytes, std::string_view advice = {}) const;

 private:
  friend class ScratchRegion;

  std::vector<const Table*> tables() const;

  std::string title_;
  std::shared_ptr<const Operation> operation_ = std::make_shared<const Operation>();
  std::string decision_;
  std::vector<Step> steps_;
  std::array<std::size_t, kRoleCount> required_bytes_{};
  std::array<std::size_t, kRoleCount> first_bytes_{};
  std::size_t scratch_in_use_ = 0;
};

// A part of the scratch buffer for the steps that are added during its life. It starts with any contents.
class ScratchRegion {
 public:
  ScratchRegion(Recipe& recipe, std::size_t bytes);
  ~ScratchRegion() { recipe_.scratch_in_use_ = byte_offset_; }
  ScratchRegion(const ScratchRegion&) = delete;
  ScratchRegion& operator=(const ScratchRegion&) = delete;

  // `format` is not planar.
  Place place(Format format = Format::kInterleaved) const { return {Role::kScratch, format, byte_offset_}; }

 private:
  Recipe& recipe_;
  std::size_t byte_offset_;
};

}  // namespace clproof::fft
