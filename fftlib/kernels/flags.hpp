#pragma once

#include <cstddef>

// How the groups of a fused or a chained kernel wait for each other. OpenCL promises neither that groups
// start in the order of their numbers, nor that they see each other's stores. NVIDIA's hardware and the PTX
// memory model do.
//
// A group sets its flag in scratch by storing the launch's serial number, which no earlier launch has had. So
// scratch may hold anything beforehand, and nothing has to clear it. Profile::flag_functions defines:
//
//   clproof_set_flag(flag, item, serial)
//       Item 0 stores the number, once all the group's stores can be seen.
//   clproof_await_flags(flags, first, end, stride, serial)
//       Returns when all those flags hold it.
namespace clproof::fft {

constexpr std::size_t kFlagBytes = 8;

}  // namespace clproof::fft
