#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cases/findings.hpp"
#include "clproof/ocl/context.hpp"

namespace clproof {

// Poison differs from place to place, and reads as huge finite floats and doubles. So it spoils a result that
// uses it, and both a copy and arithmetic in place change it; a NaN would survive either.
// `offset` is the position of the first byte within its buffer.
void fill_with_poison(std::span<std::byte> bytes, std::size_t offset = 0);

// Whether these are whole words of poison, from any place.
bool is_poison(std::span<const std::byte> bytes);

// Adds a fault unless `after` equals `before`: for gaps between strides, and an input that a kernel
// may only read.
void check_unchanged(Findings& findings, std::string_view what, std::span<const std::byte> before,
                     std::span<const std::byte> after);

// A device buffer between two guard zones. Its contents start as poison too.
class GuardedBuffer {
 public:
  // Throws SkipCase if the device cannot allocate that much. `label` names the buffer in failures.
  GuardedBuffer(const ocl::OpenDevice& device, std::string label, std::size_t bytes);

  // Starts as a copy of `contents`.
  GuardedBuffer(const ocl::OpenDevice& device, std::string label, std::span<const std::byte> contents);

  cl_mem get() const { return payload_.get(); }
  std::size_t bytes() const { return bytes_; }

  // These block, on the device's own queue. Offsets are in bytes.
  void write(std::span<const std::byte> from, std::size_t offset = 0) const;
  void read(std::span<std::byte> into, std::size_t offset = 0) const;
  void poison() const;

  template <class T>
  std::vector<T> read_all() const {
    std::vector<T> values(bytes_ / sizeof(T));
    read(std::as_writable_bytes(std::span(values)));
    return values;
  }

  // Adds a fault for each guard zone that was written to.
  void check_guards(Findings& findings) const;

 private:
  void allocate(const ocl::OpenDevice& device);
  std::vector<std::byte> guard_contents(std::size_t offset) const;

  std::string label_;
  std::size_t bytes_;
  std::size_t guard_bytes_ = 0;
  ocl::Queue queue_;
  ocl::Buffer whole_;
  ocl::Buffer payload_;
};

}  // namespace clproof
