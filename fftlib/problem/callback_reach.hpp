#pragma once

#include "clproof/fft/types.hpp"

// Which elements of its buffers a callback touches, as far as its source proves it. The proof is that the
// function names each buffer only as `((global T*)buffer)[off]` or `*((global T*)buffer + off)`, with the
// side's own element type, and never changes `off`. Any other source may do anything.
namespace clproof::fft {

enum class Reach {
  kAnywhere,
  kAtMostOwnElement,
  kAlwaysOwnElement,  // of a post-callback: every call stores the whole element
};

Reach reach_of_pre(const Callback& pre, Format format, Precision precision);

// One that reads its buffer counts as reaching anywhere, since it depends on what the buffer held.
Reach reach_of_post(const Callback& post, Format format, Precision precision);

}  // namespace clproof::fft
