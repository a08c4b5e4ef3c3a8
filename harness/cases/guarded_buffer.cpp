#include "cases/guarded_buffer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

#include "cases/case_context.hpp"
#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/checked.hpp"
#include "text/units.hpp"

namespace clproof {
namespace {

constexpr std::size_t kLeastGuardBytes = 16384;
constexpr std::size_t kPoisonChunkBytes = std::size_t{16} << 20;

constexpr std::uint32_t kHugeExponent = 0x7B000000;

std::uint32_t poison_word(std::size_t index) {
  constexpr std::uint32_t kGoldenRatio = 0x9E3779B1;
  return kHugeExponent | (static_cast<std::uint32_t>(index + 1) * kGoldenRatio) >> 8;
}

}  // namespace

void fill_with_poison(std::span<std::byte> bytes, std::size_t offset) {
  for (std::size_t done = 0; done < bytes.size();) {
    const std::uint32_t word = poison_word((offset + done) / sizeof word);
    const std::size_t skipped = (offset + done) % sizeof word;
    const std::size_t count = std::min(sizeof word - skipped, bytes.size() - done);
    if (count == sizeof word) {
      std::memcpy(&bytes[done], &word, sizeof word);
    } else {
      std::ranges::copy(std::as_bytes(std::span(&word, 1)).subspan(skipped, count), &bytes[done]);
    }
    done += count;
  }
}

bool is_poison(std::span<const std::byte> bytes) {
  std::uint32_t word = 0;
  for (std::size_t done = 0; done + sizeof word <= bytes.size(); done += sizeof word) {
    std::memcpy(&word, &bytes[done], sizeof word);
    if ((word & 0xFF000000) != kHugeExponent) return false;
  }
  return word != 0;
}

void check_unchanged(Findings& findings, std::string_view what, std::span<const std::byte> before,
                     std::span<const std::byte> after) {
  if (before.size() != after.size()) throw std::logic_error("check_unchanged needs two spans of one size");
  if (before.empty() || std::memcmp(before.data(), after.data(), before.size()) == 0) return;
  std::size_t changed = 0;
  for (std::size_t i = 0; i < before.size(); ++i) changed += before[i] != after[i] ? 1 : 0;
  findings.faults.push_back(fmt::format("{} was overwritten: {} changed, the first at byte {}", what,
                                        text::count_of(changed, "byte"),
                                        std::ranges::mismatch(before, after).in1 - before.begin()));
}

GuardedBuffer::GuardedBuffer(const ocl::OpenDevice& device, std::string label, std::size_t bytes)
    : label_(std::move(label)), bytes_(bytes) {
  allocate(device);
  for (const std::size_t offset : {std::size_t{0}, guard_bytes_ + bytes_}) {
    ocl::write_buffer(queue_.get(), whole_.get(), guard_contents(offset), offset);
  }
  poison();
}

GuardedBuffer::GuardedBuffer(const ocl::OpenDevice& device, std::string label,
                             std::span<const std::byte> contents)
    : label_(std::move(label)), bytes_(contents.size()) {
  allocate(device);
  // In one write, or else Oclgrind takes a part of it for uninitialised.
  std::vector<std::byte> image = guard_contents(0);
  image.insert(image.end(), contents.begin(), contents.end());
  std::ranges::copy(guard_contents(image.size()), std::back_inserter(image));
  ocl::write_buffer(queue_.get(), whole_.get(), image);
}

void GuardedBuffer::allocate(const ocl::OpenDevice& device) {
  guard_bytes_ = round_up(kLeastGuardBytes, std::max<std::size_t>(device.facts.base_alignment_bytes, 1));
  const std::size_t total = checked_add(bytes_, 2 * guard_bytes_);
  if (total > device.facts.max_allocation_bytes) {
    throw SkipCase(fmt::format("the {} needs {}, and the device allocates at most {}", label_,
                               text::format_bytes(total),
                               text::format_bytes(device.facts.max_allocation_bytes)));
  }
  queue_ = device.queue;
  whole_ = ocl::create_buffer(device.context.get(), total);
  payload_ = ocl::create_sub_buffer(whole_.get(), guard_bytes_, bytes_);
}

std::vector<std::byte> GuardedBuffer::guard_contents(std::size_t offset) const {
  // Shifted by the label, so that an overrun which copies one buffer's guard to another's shows.
  std::vector<std::byte> guard(guard_bytes_);
  fill_with_poison(guard, offset + 8 * (std::hash<std::string>{}(label_) % (1U << 24)));
  return guard;
}

void GuardedBuffer::write(std::span<const std::byte> from, std::size_t offset) const {
  ocl::write_buffer(queue_.get(), get(), from, offset);
}

void GuardedBuffer::read(std::span<std::byte> into, std::size_t offset) const {
  ocl::read_buffer(queue_.get(), get(), into, offset);
}

void GuardedBuffer::poison() const {
  std::vector<std::byte> chunk;
  for (std::size_t offset = 0; offset < bytes_; offset += chunk.size()) {
    chunk.resize(std::min(kPoisonChunkBytes, bytes_ - offset));
    fill_with_poison(chunk, offset);
    write(chunk, offset);
  }
}

void GuardedBuffer::check_guards(Findings& findings) const {
  std::vector<std::byte> found(guard_bytes_);
  for (const auto& [side, offset] : {std::pair{"before", std::size_t{0}}, {"after", guard_bytes_ + bytes_}}) {
    ocl::read_buffer(queue_.get(), whole_.get(), found, offset);
    check_unchanged(findings, fmt::format("the guard zone {} the {}", side, label_), guard_contents(offset),
                    found);
  }
}

}  // namespace clproof
