#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "cases/guarded_buffer.hpp"
#include "transform_checks/call_counts.hpp"
#include "transform_checks/data_layout.hpp"
#include "transform_checks/transform.hpp"

namespace clproof {

// Baselines match on the messages of faults, so each suite has its own words for them. The checks are the
// same for all.
struct Wording {
  const char* in_place_buffer = "data";
  const char* imaginary_buffer = "{}'s imaginary parts";  // {} is the name of the real parts' buffer
  Locating locating = Locating::kByElement;
};

enum class Scratch {
  kGuarded,  // a buffer between guard zones, which starts as poison
  kOfPlan,   // the plan provides it
};

// The device buffers of one problem, each of the least size and between guard zones. The rig finds every
// fault of an execution other than a wrong value: a write to a guard zone, to a gap between strides or to the
// input of an out-of-place transform, and a callback that is not called once for each element.
class Rig {
 public:
  // Throws SkipCase if the device cannot hold the buffers. Callbacks must count their calls in CallCounts.
  Rig(const ocl::OpenDevice& device, const DataLayout& layout, const Wording& wording = {});

  const DataLayout& layout() const { return layout_; }
  fft::Buffers buffers() const;

  // The three steps of an execution. Data is in dense order, and load() puts poison in the gaps and the
  // output.
  void load(std::span<const std::byte> input);
  void execute(const Transform& transform, Scratch scratch, Findings& findings) const;
  void collect(std::span<std::byte> output, Findings& findings) const;

  template <class Real>
  std::vector<Real> collect(Findings& findings) const {
    std::vector<Real> output(layout_.output.scalars());
    collect(std::as_writable_bytes(std::span(output)), findings);
    return output;
  }

 private:
  struct Plane {
    std::string label;
    GuardedBuffer buffer;
  };

  std::vector<Plane> allocate(const std::string& label, const Side& side) const;
  std::string gap_in(const Plane& plane) const;
  void check_input(std::size_t index, Findings& findings) const;
  void read_output(std::size_t index, std::span<std::byte> output, Findings& findings) const;

  const ocl::OpenDevice& device_;
  DataLayout layout_;
  Wording wording_;
  std::vector<Plane> input_;
  std::vector<Plane> output_;  // none in place
  std::optional<CallCounts> pre_calls_;
  std::optional<CallCounts> post_calls_;
  std::vector<std::vector<std::byte>> loaded_;  // out of place, what load() wrote to each input buffer
};

// Between the dense values of a side and the image of one of its buffers. scatter() leaves the gaps alone.
void scatter(const DataLayout& layout, const Side& side, std::size_t plane, std::span<const std::byte> dense,
             std::span<std::byte> image);
void gather(const DataLayout& layout, const Side& side, std::size_t plane, std::span<const std::byte> image,
            std::span<std::byte> dense);

}  // namespace clproof
