#include "problem/callback_reach.hpp"

#include <gtest/gtest.h>

namespace clproof::fft {
namespace {

Reach post(const std::string& body, const std::string& before = "") {
  return reach_of_post(
      {"f", before + "void f(global void* out, uint off, global void* u, float2 v) {" + body + "}"},
      Format::kInterleaved, Precision::kSingle);
}

Reach pre(const std::string& body) {
  return reach_of_pre(
      {"f", "double f(__global const void *in, const uint at, global void* u) {" + body + "}"}, Format::kReal,
      Precision::kDouble);
}

TEST(CallbackReach, KnowsAStoreToTheOwnElement) {
  for (const char* body :
       {"((global float2*)out)[off] = v;", "*((__global float2 *) out + off) = v; // out\n",
        "float w = off == 0 || off <= 2 ? 1 : 2; /* if */ ((global float2*)out)[off] = v * w;"}) {
    EXPECT_EQ(post(body), Reach::kAlwaysOwnElement) << body;
  }
  EXPECT_EQ(post("((global float2*)out)[off] = g(v);", "#pragma X\nfloat2 g(float2 out) { return out; }"),
            Reach::kAlwaysOwnElement);
  for (const char* body :
       {"((global float2*)u)[off ^ 1] = v;", "if (off < 9) { ((global float2*)out)[off] = v; }",
        "if (off) return; ((global float2*)out)[off] = v;", "off && (((global float2*)out)[off] = v).x;"}) {
    EXPECT_EQ(post(body), Reach::kAtMostOwnElement) << body;
  }
}

TEST(CallbackReach, TrustsNoOtherStore) {
  for (const char* body : {"((global float2*)out)[off ^ 1] = v;", "*((global float2*)out + off + 1) = v;",
                           "((global float*)out)[off] = v.x;", "((global float2*)out)[off] += v;",
                           "g(out, off, v);", "g((global float2*)out)[off] = v;",
                           "global float2* p = out; p[off] = v;", "(&((global float2*)out)[off])[1] = v;",
                           "((global float2*)out)[off] = ((global float2*)out)[off] * v;"}) {
    EXPECT_EQ(post(body), Reach::kAnywhere) << body;
  }
  const std::string store = "((global float2*)out)[off] = v;";
  for (const char* change : {"off = 1;", "off ^= 1;", "off >>= 1;", "++off;", "(off)--;", "g(&off);"})
    EXPECT_EQ(post(change + store), Reach::kAnywhere) << change;
  EXPECT_EQ(post("SHIFT;" + store, "#define SHIFT off ^= 1\n"), Reach::kAnywhere);
  for (const char* source : {"f", "f(", "f(a, b) {", "/* f", "g() {}"})
    EXPECT_EQ(reach_of_post({"f", source}, Format::kReal, Precision::kSingle), Reach::kAnywhere) << source;
}

TEST(CallbackReach, NeedsBothPlanes) {
  const auto planar = [](const std::string& more) {
    const std::string start =
        "void f(global void* re, global void* im, uint i, global void* u, float x, float y) {";
    return reach_of_post({"f", start + "((global float*)re)[i] = x;" + more + "}"}, Format::kPlanar,
                         Precision::kSingle);
  };
  EXPECT_EQ(planar("((global float*)im)[i] = y;"), Reach::kAlwaysOwnElement);
  EXPECT_EQ(planar(""), Reach::kAtMostOwnElement);
  EXPECT_EQ(planar("((global float*)im)[0] = y;"), Reach::kAnywhere);
}

TEST(CallbackReach, TellsLoadsApart) {
  EXPECT_EQ(pre("return ((global const double*)in)[at] * 2;"), Reach::kAtMostOwnElement);
  EXPECT_EQ(pre("return sqrt(*((global double*)in + at));"), Reach::kAtMostOwnElement);
  EXPECT_EQ(pre("return ((global double*)in)[at / 2];"), Reach::kAnywhere);
  EXPECT_EQ(pre("return (&(((global double*)in)[at]))[1];"), Reach::kAnywhere);
}

}  // namespace
}  // namespace clproof::fft
