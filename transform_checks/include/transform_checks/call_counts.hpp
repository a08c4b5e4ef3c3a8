#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "cases/guarded_buffer.hpp"
#include "transform_checks/data_layout.hpp"

namespace clproof {

// How a fault says where it is: by its offset in the buffer, or by the buffer's name and the element.
enum class Locating { kByOffset, kByElement };

// The user data of a suite's callback: a uint for each address, to which each call for that address adds 1.
// Its top two bits hold address_code(), so that a callback can also show that it reads the right data.
class CallCounts {
 public:
  static constexpr std::uint32_t address_code(std::size_t address) {
    return static_cast<std::uint32_t>(address) * 0x9E3779B1U >> 30;
  }

  // `label` is "pre-callback" or "post-callback".
  CallCounts(const ocl::OpenDevice& device, std::string label, const Grid& grid, Locating locating);

  cl_mem get() const { return buffer_.get(); }
  void reset() const;

  // Adds a fault unless there was one call for each element, and none for a gap.
  void check(Findings& findings) const;

 private:
  std::vector<std::uint32_t> entries_after(std::uint32_t calls) const;
  void report_by_offset(Findings& findings, const std::vector<std::uint32_t>& found) const;
  void report_by_element(Findings& findings, std::vector<std::uint32_t> found) const;

  std::string label_;
  Grid grid_;
  Locating locating_;
  GuardedBuffer buffer_;
};

}  // namespace clproof
