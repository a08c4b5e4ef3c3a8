#pragma once

#include <array>

namespace clproof {

struct PublishedInput {
  const char* function;
  const char* operands;  // as --input takes them
};

// The doubles with the largest known errors in CUDA's math library, which NVIDIA's OpenCL shares. From Table
// 11 of B. Gladman, V. Innocente, J. Mather, K. Ozaki and P. Zimmermann, "Accuracy of Mathematical Functions
// in Single, Double, Double Extended, and Quadruple Precision" (August 2026). They check the search, so no
// case may list them.
constexpr std::array<PublishedInput, 28> kPublishedInputs{{
    {"acos", "0x1.266637a3d2bbcp-1"},    {"acosh", "0x1.1d7bc19163966p+0"},
    {"asin", "-0x1.2ef2481799c7cp-1"},   {"asinh", "-0x1.8190e51c77d16p-1"},
    {"atan", "0x1.52184b1b9bd9bp+0"},    {"atan2", "0x1.2632db402a593p+52,0x1.255022bb76d28p+52"},
    {"atanh", "-0x1.f586714622a66p-3"},  {"cos", "0x1.25133ca3904dfp+20"},
    {"cosh", "0x1.e7ffe229fe99ep+1"},    {"cospi", "0x1.add84bac106b1p-2"},
    {"erf", "0x1.340ff534d52bfp-2"},     {"erfc", "0x1.8659a03b35abcp-7"},
    {"exp", "-0x1.625f1b359729ep+9"},    {"exp10", "-0x1.a7d980016dc5ap+0"},
    {"exp2", "-0x1.ff40169bd093bp+9"},   {"expm1", "0x1.a0e95d59498e9p-2"},
    {"lgamma", "-0x1.fa471547c2fe5p+1"}, {"log", "0x1.69e7aa6da2df5p-1"},
    {"log10", "0x1.803dea263187fp-1"},   {"log1p", "-0x1.ffffffbaefe27p-2"},
    {"log2", "0x1.670c5aa6680abp+0"},    {"pow", "0x1.6b2d4fdb85ba1p-1,-0x1.f0d1d713b0262p+10"},
    {"sin", "-0x1.1c49ad613ff3bp+19"},   {"sinh", "0x1.bde0cd0efdef8p+0"},
    {"sinpi", "-0x1.4778e04770c45p-4"},  {"tan", "0x1.da7a85a88bbecp+11"},
    {"tanh", "-0x1.19398a9a24319p-1"},   {"tgamma", "-0x1.2baa17692a3f2p+7"},
}};

}  // namespace clproof
