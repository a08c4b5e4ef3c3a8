#include "transform_checks/rig.hpp"

#include <fmt/format.h>

#include <cstring>
#include <stdexcept>
#include <utility>

#include "cases/case_context.hpp"
#include "clproof/ocl/checked.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

// Calls copy(byte in the dense values, byte in the buffer, size) for each element of one plane. The size is
// a constant, so that each copy compiles to one move.
template <class Copy>
void for_each_element(const DataLayout& layout, const Side& side, std::size_t plane, Copy copy) {
  const std::size_t planes = side.planes();
  const auto with_size = [&](auto size) {
    side.for_each([&](std::size_t dense, std::size_t address) {
      copy((dense * planes + plane) * size.value, address * size.value, size);
    });
  };
  switch (layout.element_bytes(side)) {
    case 2:
      return with_size(std::integral_constant<std::size_t, 2>());
    case 4:
      return with_size(std::integral_constant<std::size_t, 4>());
    case 8:
      return with_size(std::integral_constant<std::size_t, 8>());
    default:
      return with_size(std::integral_constant<std::size_t, 16>());
  }
}

bool has_gaps(const DataLayout& layout, const Side& side) {
  return side.size() * layout.element_bytes(side) != layout.buffer_bytes(side);
}

// Whether the side's one buffer holds just its dense values, so that the host needs no image of it.
bool is_dense(const DataLayout& layout, const Side& side) {
  std::size_t packed = 1;
  for (std::size_t axis = 0; axis < side.counts.size(); packed *= side.counts[axis++]) {
    if (side.counts[axis] > 1 && side.strides[axis] != packed) return false;
  }
  return side.planes() == 1 && !has_gaps(layout, side);
}

// Every byte of the image that belongs to no element of these sides must still be poison.
void check_gaps(Findings& findings, const std::string& what, const DataLayout& layout,
                const std::vector<Side>& sides, std::span<const std::byte> image) {
  std::vector<std::byte> expected(image.size());
  fill_with_poison(expected);
  for (const Side& side : sides) {
    for_each_element(layout, side, 0, [&](std::size_t, std::size_t at, auto size) {
      std::memcpy(&expected[at], &image[at], size);
    });
  }
  check_unchanged(findings, what, expected, image);
}

void require_size(const DataLayout& layout, const Side& side, std::size_t bytes) {
  if (bytes != layout.dense_bytes(side)) throw std::logic_error("the host's data does not fit the problem");
}

}  // namespace

void scatter(const DataLayout& layout, const Side& side, std::size_t plane, std::span<const std::byte> dense,
             std::span<std::byte> image) {
  for_each_element(layout, side, plane, [&](std::size_t from, std::size_t to, auto size) {
    std::memcpy(&image[to], &dense[from], size);
  });
}

void gather(const DataLayout& layout, const Side& side, std::size_t plane, std::span<const std::byte> image,
            std::span<std::byte> dense) {
  for_each_element(layout, side, plane, [&](std::size_t to, std::size_t from, auto size) {
    std::memcpy(&dense[to], &image[from], size);
  });
}

Rig::Rig(const ocl::OpenDevice& device, const DataLayout& layout, const Wording& wording)
    : device_(device), layout_(layout), wording_(wording) {
  const auto bytes = [&](const Side& side) { return checked_mul(layout.buffer_bytes(side), side.planes()); };
  const std::size_t total = checked_add(bytes(layout.input), layout.in_place ? 0 : bytes(layout.output));
  if (total > device.facts.global_memory_bytes) {
    throw SkipCase(fmt::format("the data needs {}, and the device has {}", text::format_bytes(total),
                               text::format_bytes(device.facts.global_memory_bytes)));
  }
  input_ = allocate(layout.in_place ? wording.in_place_buffer : "input", layout.input);
  if (!layout.in_place) output_ = allocate("output", layout.output);
  if (layout.has_pre) pre_calls_.emplace(device, "pre-callback", layout.input, wording.locating);
  if (layout.has_post) post_calls_.emplace(device, "post-callback", layout.output, wording.locating);
}

std::vector<Rig::Plane> Rig::allocate(const std::string& label, const Side& side) const {
  std::vector<Plane> planes;
  for (std::size_t plane = 0; plane < side.planes(); ++plane) {
    const std::string name = plane == 0 ? label : fmt::format(fmt::runtime(wording_.imaginary_buffer), label);
    planes.push_back({name, GuardedBuffer(device_, name, layout_.buffer_bytes(side))});
  }
  return planes;
}

fft::Buffers Rig::buffers() const {
  const auto plane = [](const std::vector<Plane>& planes, std::size_t index) {
    return index < planes.size() ? planes[index].buffer.get() : nullptr;
  };
  return {.input = plane(input_, 0),
          .input_imag = plane(input_, 1),
          .output = plane(output_, 0),
          .output_imag = plane(output_, 1),
          .pre_data = pre_calls_ ? pre_calls_->get() : nullptr,
          .post_data = post_calls_ ? post_calls_->get() : nullptr};
}

void Rig::load(std::span<const std::byte> input) {
  require_size(layout_, layout_.input, input.size());
  loaded_.clear();
  for (std::size_t plane = 0; plane < input_.size(); ++plane) {
    const GuardedBuffer& buffer = input_[plane].buffer;
    if (layout_.in_place && is_dense(layout_, layout_.input)) {
      buffer.write(input);
      continue;
    }
    std::vector<std::byte> image(buffer.bytes());
    if (has_gaps(layout_, layout_.input)) fill_with_poison(image);
    scatter(layout_, layout_.input, plane, input, image);
    buffer.write(image);
    if (!layout_.in_place) loaded_.push_back(std::move(image));
  }
  for (const Plane& plane : output_) plane.buffer.poison();
  if (pre_calls_) pre_calls_->reset();
  if (post_calls_) post_calls_->reset();
}

void Rig::execute(const Transform& transform, Scratch scratch, Findings& findings) const {
  fft::Buffers given = buffers();
  std::optional<GuardedBuffer> guarded;
  if (scratch == Scratch::kGuarded && transform.own && transform.own->scratch_bytes() > 0) {
    given.scratch = guarded.emplace(device_, "scratch", transform.own->scratch_bytes()).get();
  }
  // Only the wait for its event reports an execution that failed on the device.
  if (const ocl::Event done = transform.enqueue(device_.queue.get(), given, {})) ocl::wait(done);
  ocl::finish(device_.queue.get());
  Findings found;
  if (guarded) guarded->check_guards(found);
  findings.merge(found);
}

void Rig::collect(std::span<std::byte> output, Findings& findings) const {
  require_size(layout_, layout_.output, output.size());
  Findings found;  // merging drops the faults that an earlier execution has already shown
  for (std::size_t plane = 0; plane < loaded_.size(); ++plane) check_input(plane, found);
  for (std::size_t plane = 0; plane < layout_.output.planes(); ++plane) read_output(plane, output, found);
  if (pre_calls_) pre_calls_->check(found);
  if (post_calls_) post_calls_->check(found);
  findings.merge(found);
}

std::string Rig::gap_in(const Plane& plane) const {
  return wording_.locating == Locating::kByOffset ? "a gap between the elements"
                                                  : "a gap in the " + plane.label;
}

void Rig::check_input(std::size_t index, Findings& findings) const {
  const Plane& plane = input_[index];
  plane.buffer.check_guards(findings);
  const auto image = plane.buffer.read_all<std::byte>();
  const std::vector<std::byte>& loaded = loaded_[index];
  if (wording_.locating == Locating::kByOffset) return check_unchanged(findings, "the input", loaded, image);
  if (std::memcmp(loaded.data(), image.data(), image.size()) == 0) return;

  check_gaps(findings, gap_in(plane), layout_, {layout_.input}, image);
  const auto elements_of = [&](std::span<const std::byte> bytes) {
    std::vector<std::byte> elements;
    for_each_element(layout_, layout_.input, 0, [&](std::size_t, std::size_t at, std::size_t size) {
      elements.insert(elements.end(), &bytes[at], &bytes[at] + size);
    });
    return elements;
  };
  check_unchanged(findings, "the " + plane.label, elements_of(loaded), elements_of(image));
}

void Rig::read_output(std::size_t index, std::span<std::byte> output, Findings& findings) const {
  const Plane& plane = (layout_.in_place ? input_ : output_)[index];
  plane.buffer.check_guards(findings);
  if (is_dense(layout_, layout_.output)) return plane.buffer.read(output);
  const auto image = plane.buffer.read_all<std::byte>();
  gather(layout_, layout_.output, index, image, output);
  if (!has_gaps(layout_, layout_.output)) return;

  std::vector<Side> writable{layout_.output};
  if (layout_.in_place) writable.push_back(layout_.input);
  check_gaps(findings, gap_in(plane), layout_, writable, image);
}

}  // namespace clproof
