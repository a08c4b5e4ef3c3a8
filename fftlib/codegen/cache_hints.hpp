#pragma once

#include <cstddef>
#include <string>

// Accesses to global memory in NVIDIA's assembly, which tell the L2 cache what comes next.
namespace clproof::fft {

class Index;
struct Array;

struct CacheHints {
  // A read brings the aligned 128 or 256 bytes around it into the cache, for the groups that want them next.
  // 0 leaves that to the hardware, and gives no other hint either.
  std::size_t fetch_bytes = 0;

  // How far before a large tile its input is asked for. 0: it is not.
  std::size_t ahead_bytes = 0;

  // What is read, or written, is the first to leave the cache.
  bool streams_reads = false;
  bool streams_writes = false;
};

// The names of functions that read an element of `array` by its address, and that write one there.
std::string hinting_reader(const Array& array);
std::string streaming_writer(const Array& array);

constexpr std::size_t kReadAheadUnit = 16;  // of its address and its size

// Starts to bring about so many bytes into the cache, from that byte of `array` on. It does not wait for
// them.
void read_ahead(const Array& array, const Index& first_byte, std::size_t bytes);

}  // namespace clproof::fft
