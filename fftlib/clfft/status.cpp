#include "status.hpp"

#include <cstdio>

#include "clproof/fft/error.hpp"
#include "clproof/ocl/error.hpp"

namespace clproof::clfft {
namespace {

clfftStatus status_of(fft::ErrorKind kind) {
  switch (kind) {
    case fft::ErrorKind::kInvalidProblem:
      return CLFFT_INVALID_PLAN;
    case fft::ErrorKind::kInvalidBuffer:
      return CLFFT_INVALID_MEM_OBJECT;
    case fft::ErrorKind::kTooLarge:
      return CLFFT_INVALID_BUFFER_SIZE;
    default:
      return CLFFT_NOTIMPLEMENTED;
  }
}

clfftStatus explained(const std::exception& error, clfftStatus status) {
  std::fprintf(stderr, "clFFT (clproof): %s\n", error.what());
  return status;
}

}  // namespace

clfftStatus status_of_exception() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return refusal.status();
  } catch (const fft::Error& error) {
    return explained(error, status_of(error.kind()));
  } catch (const ocl::Error& error) {
    const auto status = static_cast<clfftStatus>(error.code());
    return error.build_log().empty() ? status : explained(error, status);
  } catch (const std::bad_alloc&) {
    return CLFFT_OUT_OF_HOST_MEMORY;
  } catch (const std::exception& error) {
    return explained(error, CLFFT_BUGCHECK);
  } catch (...) {
    return CLFFT_BUGCHECK;
  }
}

}  // namespace clproof::clfft
