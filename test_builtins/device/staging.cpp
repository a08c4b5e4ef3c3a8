#include "device/staging.hpp"

#include <utility>

#include "clproof/ocl/buffer.hpp"

namespace clproof::builtins {

Staging::Staging(const ocl::OpenDevice& device, ocl::Queue queue, std::size_t bytes, bool is_shared)
    : queue_(std::move(queue)), bytes_(bytes) {
  cl_context context = device.context.get();
  if (is_shared) {
    // Such a buffer is mapped at the same address every time.
    shared_memory_.resize(bytes / sizeof(Page) + 1);
    buffer_ =
        ocl::Buffer::create("clCreateBuffer", clCreateBuffer, context, cl_mem_flags{CL_MEM_USE_HOST_PTR},
                            bytes, static_cast<void*>(shared_memory_.data()));
  } else {
    pinned_ = ocl::create_buffer(context, bytes, CL_MEM_ALLOC_HOST_PTR);
    buffer_ = ocl::create_buffer(context, bytes);
  }
  map(is_shared ? buffer_ : pinned_, CL_TRUE);
}

Staging::~Staging() {
  if (is_mapped_)
    clEnqueueUnmapMemObject(queue_.get(), (pinned_ ? pinned_ : buffer_).get(), host_, 0, nullptr, nullptr);
  clFinish(queue_.get());
}

void Staging::map(const ocl::Buffer& buffer, cl_bool blocks) {
  cl_int code = CL_SUCCESS;
  cl_event event = nullptr;
  void* mapped = clEnqueueMapBuffer(queue_.get(), buffer.get(), blocks, CL_MAP_READ | CL_MAP_WRITE, 0, bytes_,
                                    0, nullptr, &event, &code);
  ocl::check(code, "clEnqueueMapBuffer");
  returned_ = ocl::Event::adopt(event);
  host_ = static_cast<std::byte*>(mapped);
  is_mapped_ = true;
}

void Staging::to_device(std::size_t bytes) {
  if (!pinned_) {
    ocl::check(clEnqueueUnmapMemObject(queue_.get(), buffer(), host_, 0, nullptr, nullptr),
               "clEnqueueUnmapMemObject");
    is_mapped_ = false;
  } else if (bytes != 0) {
    ocl::check(clEnqueueWriteBuffer(queue_.get(), buffer(), CL_FALSE, 0, bytes, host_, 0, nullptr, nullptr),
               "clEnqueueWriteBuffer");
  }
}

void Staging::to_host(std::size_t bytes) {
  if (!pinned_) {
    map(buffer_, CL_FALSE);
  } else if (bytes != 0) {
    cl_event event = nullptr;
    ocl::check(clEnqueueReadBuffer(queue_.get(), buffer(), CL_FALSE, 0, bytes, host_, 0, nullptr, &event),
               "clEnqueueReadBuffer");
    returned_ = ocl::Event::adopt(event);
  }
}

void Staging::wait() const {
  ocl::wait(returned_);
}

}  // namespace clproof::builtins
