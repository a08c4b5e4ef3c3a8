#pragma once

#include <cstddef>
#include <vector>

#include "clproof/ocl/context.hpp"

namespace clproof::builtins {

// A buffer of the device with its twin on the host. Where the device shares the host's memory the two are
// one, which is mapped and unmapped; elsewhere the twin is pinned, and copied. The host has it at first.
class Staging {
 public:
  Staging(const ocl::OpenDevice& device, ocl::Queue queue, std::size_t bytes, bool is_shared);
  ~Staging();
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  std::byte* host() const { return host_; }
  cl_mem buffer() const { return buffer_.get(); }

  // Each begins to hand the buffer over, with at least its first `bytes` bytes up to date.
  void to_device(std::size_t bytes);
  void to_host(std::size_t bytes);

  // Until the host has the buffer again. The clFinish of rusticl 22 returns early after a clFlush.
  void wait() const;

 private:
  struct alignas(4096) Page {
    std::byte first;
  };

  void map(const ocl::Buffer& buffer, cl_bool blocks);

  ocl::Queue queue_;
  std::size_t bytes_;
  std::vector<Page> shared_memory_;
  ocl::Buffer pinned_;
  ocl::Buffer buffer_;
  std::byte* host_ = nullptr;
  bool is_mapped_ = false;
  ocl::Event returned_;
};

}  // namespace clproof::builtins
