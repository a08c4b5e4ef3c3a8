#include "transform_checks/peers/memory.hpp"

#include <algorithm>
#include <vector>

#include "clproof/ocl/buffer.hpp"

namespace clproof {
namespace {

class OpenclMemory : public Memory {
 public:
  OpenclMemory(const ocl::OpenDevice& device, std::size_t bytes)
      : queue_(device.queue), buffer_(ocl::create_buffer(device.context.get(), bytes)) {}

  void* handle() override { return buffer_.get(); }
  void write(std::span<const std::byte> from) override { ocl::write_buffer(queue_.get(), buffer(), from); }
  void read(std::span<std::byte> into, std::size_t offset) override {
    ocl::read_buffer(queue_.get(), buffer(), into, offset);
  }
  void repeat(std::size_t bytes, std::size_t offset) override {
    ocl::check(clEnqueueCopyBuffer(queue_.get(), buffer(), buffer(), 0, offset, bytes, 0, nullptr, nullptr),
               "clEnqueueCopyBuffer");
  }
  void finish() override { ocl::finish(queue_.get()); }

 private:
  ocl::Queue queue_;
  ocl::Buffer buffer_;
};

class HostMemory : public Memory {
 public:
  explicit HostMemory(std::size_t bytes) : lines_(bytes / sizeof(CacheLine) + 1) {}

  void* handle() override { return lines_.data(); }
  void write(std::span<const std::byte> from) override { std::ranges::copy(from, start()); }
  void read(std::span<std::byte> into, std::size_t offset) override {
    std::copy_n(start() + offset, into.size(), into.begin());
  }
  void repeat(std::size_t bytes, std::size_t offset) override {
    std::copy_n(start(), bytes, start() + offset);
  }
  void finish() override {}

 private:
  // FFTW's vector code needs aligned data.
  struct alignas(64) CacheLine {
    std::byte first;
  };

  std::byte* start() { return static_cast<std::byte*>(handle()); }

  std::vector<CacheLine> lines_;
};

}  // namespace

std::unique_ptr<Memory> opencl_memory(const ocl::OpenDevice& device, std::size_t bytes) {
  return std::make_unique<OpenclMemory>(device, bytes);
}

std::unique_ptr<Memory> memory_on_host(std::size_t bytes) {
  return std::make_unique<HostMemory>(bytes);
}

}  // namespace clproof
