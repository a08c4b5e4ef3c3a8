#include "status.hpp"

#include <map>
#include <mutex>
#include <string>
#include <thread>

#include "clproof/fft/error.hpp"
#include "clproof/ocl/error.hpp"

namespace clproof::fft::c {
namespace {

// Owns a text for its thread. MinGW frees a thread's variables before it calls their destructors, so this has
// no members, and the texts lie in a table.
class ThreadText {
 public:
  ~ThreadText() {
    const std::lock_guard lock(table().mutex);
    table().texts.erase(std::this_thread::get_id());
  }

  static const char* replace(const char* text) {
    thread_local const ThreadText kOwner;
    const std::lock_guard lock(table().mutex);
    return table().texts[std::this_thread::get_id()].assign(text).c_str();
  }

 private:
  struct Table {
    std::mutex mutex;
    std::map<std::thread::id, std::string> texts;
  };

  // Never destroyed, since threads may outlive main().
  static Table& table() {
    static auto* const kTable = new Table();
    return *kTable;
  }
};

thread_local const char* last_message = "";
thread_local cl_int last_code = CL_SUCCESS;

clproof_fft_status remembered(clproof_fft_status status, const char* message,
                              cl_int code = CL_SUCCESS) noexcept {
  last_code = code;
  try {
    last_message = ThreadText::replace(message);
  } catch (const std::bad_alloc&) {
    last_message = "";
  }
  return status;
}

clproof_fft_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::kInvalidProblem:
      return CLPROOF_FFT_INVALID_PROBLEM;
    case ErrorKind::kInvalidBuffer:
      return CLPROOF_FFT_INVALID_BUFFER;
    case ErrorKind::kUnsupported:
      return CLPROOF_FFT_UNSUPPORTED;
    case ErrorKind::kTooLarge:
      return CLPROOF_FFT_TOO_LARGE;
    case ErrorKind::kNeedsScratch:
      return CLPROOF_FFT_NEEDS_SCRATCH;
  }
  return CLPROOF_FFT_INTERNAL_ERROR;
}

}  // namespace

clproof_fft_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const BadArgument& error) {
    return remembered(CLPROOF_FFT_INVALID_ARGUMENT, error.what());
  } catch (const Error& error) {
    return remembered(status_of(error.kind()), error.what());
  } catch (const ocl::Error& error) {
    return remembered(CLPROOF_FFT_OPENCL_ERROR, error.what(), error.code());
  } catch (const std::bad_alloc&) {
    return remembered(CLPROOF_FFT_OUT_OF_HOST_MEMORY, "the host is out of memory");
  } catch (const std::exception& error) {
    return remembered(CLPROOF_FFT_INTERNAL_ERROR, error.what());
  } catch (...) {
    return remembered(CLPROOF_FFT_INTERNAL_ERROR, "an unknown exception was thrown");
  }
}

}  // namespace clproof::fft::c

const char* clproof_fft_last_error() {
  return clproof::fft::c::last_message;
}

cl_int clproof_fft_last_opencl_error() {
  return clproof::fft::c::last_code;
}
