#include "checks/workspace.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cases/case_context.hpp"
#include "clproof/ocl/checked.hpp"
#include "text/units.hpp"

namespace clproof::fft_checks {
namespace {

// The scalars that one element has in one plane.
std::size_t width_of(const Side& side) {
  return side.components() / side.planes();
}

std::size_t plane_scalars(const Side& side) {
  return checked_mul(side.extent(), width_of(side));
}

bool has_gaps(const Side& side, std::size_t scalars) {
  return side.size() * width_of(side) != scalars;
}

// Calls visit(dense index, index in the plane, element's index in the plane) for each scalar of a plane.
template <class Visit>
void for_each_scalar(const Side& side, std::size_t plane, Visit visit) {
  const std::size_t components = side.components();
  if (width_of(side) == 1) {
    side.for_each([&](std::size_t dense, std::size_t at) { visit(dense * components + plane, at, at); });
    return;
  }
  side.for_each([&](std::size_t dense, std::size_t at) {
    visit(2 * dense, 2 * at, at);
    visit(2 * dense + 1, 2 * at + 1, at);
  });
}

std::vector<GuardedBuffer> allocate(const ocl::OpenDevice& device, const std::string& label, const Side& side,
                                    std::size_t bytes) {
  std::vector<GuardedBuffer> planes;
  planes.emplace_back(device, label, bytes);
  if (side.planes() == 2) planes.emplace_back(device, "imaginary " + label, bytes);
  return planes;
}

template <class Real>
std::span<std::byte> bytes_of(std::vector<Real>& values) {
  return std::as_writable_bytes(std::span(values));
}

}  // namespace

template <class Real>
Workspace<Real>::Workspace(const ocl::OpenDevice& device, const fft::Problem& problem)
    : input_(input_side(problem)), output_(output_side(problem)), in_place_(is_in_place(problem)) {
  const std::size_t input_bytes = checked_mul(plane_scalars(input_), sizeof(Real));
  const std::size_t output_bytes = checked_mul(plane_scalars(output_), sizeof(Real));
  const std::size_t total = checked_add(checked_mul(input_bytes, input_.planes()),
                                        in_place_ ? 0 : checked_mul(output_bytes, output_.planes()));
  if (total > device.facts.global_memory_bytes) {
    throw SkipCase(fmt::format("the data needs {}, and the device has {}", text::format_bytes(total),
                               text::format_bytes(device.facts.global_memory_bytes)));
  }
  if (in_place_) {
    input_planes_ = allocate(device, "data", input_, std::max(input_bytes, output_bytes));
  } else {
    input_planes_ = allocate(device, "input", input_, input_bytes);
    output_planes_ = allocate(device, "output", output_, output_bytes);
  }
  if (problem.pre) pre_calls_.emplace(device, "pre-callback", input_);
  if (problem.post) post_calls_.emplace(device, "post-callback", output_);
}

template <class Real>
fft::Buffers Workspace<Real>::buffers() const {
  const auto plane = [](const std::vector<GuardedBuffer>& planes, std::size_t index) {
    return index < planes.size() ? planes[index].get() : nullptr;
  };
  return {.input = plane(input_planes_, 0),
          .input_imag = plane(input_planes_, 1),
          .output = plane(output_planes_, 0),
          .output_imag = plane(output_planes_, 1),
          .pre_data = pre_calls_ ? pre_calls_->get() : nullptr,
          .post_data = post_calls_ ? post_calls_->get() : nullptr};
}

template <class Real>
void Workspace<Real>::load(std::span<const Real> input) {
  loaded_.clear();
  const bool weighted = pre_calls_.has_value();
  for (std::size_t plane = 0; plane < input_planes_.size(); ++plane) {
    image_.resize(input_planes_[plane].bytes() / sizeof(Real));
    if (has_gaps(input_, image_.size())) fill_with_poison(bytes_of(image_));
    for_each_scalar(input_, plane, [&](std::size_t dense, std::size_t at, std::size_t element) {
      image_[at] = weighted ? input[dense] * inverse_weight<Real>(element) : input[dense];
    });
    input_planes_[plane].write(bytes_of(image_));
    if (!in_place_) loaded_.push_back(image_);
  }
  for (const auto& plane : output_planes_) plane.poison();
  if (pre_calls_) pre_calls_->reset();
  if (post_calls_) post_calls_->reset();
}

template <class Real>
std::vector<Real> Workspace<Real>::collect(Findings& findings) {
  for (std::size_t plane = 0; plane < loaded_.size(); ++plane) {
    image_.resize(loaded_[plane].size());
    input_planes_[plane].read(bytes_of(image_));
    check_unchanged(findings, "the input", bytes_of(loaded_[plane]), bytes_of(image_));
    input_planes_[plane].check_guards(findings);
  }

  std::vector<Real> output(output_.scalars());
  const bool weighted = post_calls_.has_value();
  const auto& planes = in_place_ ? input_planes_ : output_planes_;
  for (std::size_t plane = 0; plane < planes.size(); ++plane) {
    image_.resize(planes[plane].bytes() / sizeof(Real));
    planes[plane].read(bytes_of(image_));
    planes[plane].check_guards(findings);
    for_each_scalar(output_, plane, [&](std::size_t dense, std::size_t at, std::size_t element) {
      output[dense] = weighted ? image_[at] * inverse_weight<Real>(element) : image_[at];
    });
    if (!has_gaps(output_, image_.size())) continue;

    std::vector<Real> poison(image_.size());
    fill_with_poison(bytes_of(poison));
    const auto excuse = [&](std::size_t, std::size_t at, std::size_t) { image_[at] = poison[at]; };
    for_each_scalar(output_, plane, excuse);
    if (in_place_) for_each_scalar(input_, plane, excuse);
    check_unchanged(findings, "a gap between the elements", bytes_of(poison), bytes_of(image_));
  }
  if (pre_calls_) pre_calls_->check(findings);
  if (post_calls_) post_calls_->check(findings);
  return output;
}

template class Workspace<float>;
template class Workspace<double>;

}  // namespace clproof::fft_checks
