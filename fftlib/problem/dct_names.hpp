#pragma once

#include <array>
#include <string_view>

namespace clproof::fft {

// Both in the order of DctKind.
constexpr std::array<std::string_view, 8> kDctWords{"dct1", "dct2", "dct3", "dct4",
                                                    "dst1", "dst2", "dst3", "dst4"};
constexpr std::array<std::string_view, 8> kDctTitles{"DCT-I", "DCT-II", "DCT-III", "DCT-IV",
                                                     "DST-I", "DST-II", "DST-III", "DST-IV"};

// In the order of Encoding, and of Product.
constexpr std::array<std::string_view, 4> kEncodingWords{"native", "f16", "bf16", "i16"};
constexpr std::array<std::string_view, 3> kProductWords{"", "convolve", "correlate"};

// In the order of Normalization.
constexpr std::array<std::string_view, 4> kNormalizationWords{"none", "backward", "ortho", "forward"};

}  // namespace clproof::fft
