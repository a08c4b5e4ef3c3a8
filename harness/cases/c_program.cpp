#include "cases/c_program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <span>

#include "text/strings.hpp"

namespace clproof {
namespace {

constexpr std::string_view kRuntime = R"(
#ifdef __unix__
#include <unistd.h>
#define END_AFTER(seconds) alarm(seconds)
#else
#define END_AFTER(seconds) (void)(seconds)
#endif

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void check(cl_int code, const char* call) {
  if (code == CL_SUCCESS) return;
  fprintf(stderr, "%s failed with %d\n", call, code);
  exit(2);
}

/* The first device whose name holds `wanted`. If that is empty, the one that failed, or else the most like it. */
static cl_device_id find_device(const char* wanted) {
  cl_platform_id platforms[64];
  cl_device_id devices[64], best = NULL;
  cl_uint platform_count = 0, device_count = 0;
  int best_score = -1;
  check(clGetPlatformIDs(64, platforms, &platform_count), "clGetPlatformIDs");
  for (cl_uint p = 0; p < platform_count && p < 64; ++p) {
    if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, 64, devices, &device_count)) continue;
    for (cl_uint d = 0; d < device_count && d < 64; ++d) {
      char name[1024] = "", platform[1024] = "", version[1024] = "";
      int score;
      clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof name - 1, name, NULL);
      clGetDeviceInfo(devices[d], CL_DRIVER_VERSION, sizeof version - 1, version, NULL);
      clGetPlatformInfo(platforms[p], CL_PLATFORM_NAME, sizeof platform - 1, platform, NULL);
      score = *wanted ? strstr(name, wanted) != NULL
                      : 4 * !strcmp(platform, platform_name) + 2 * !strcmp(name, device_name) + !strcmp(version, driver_version);
      if (score > best_score) best = devices[d], best_score = score;
    }
  }
  check(best == NULL ? CL_DEVICE_NOT_FOUND : CL_SUCCESS, "clGetDeviceIDs");
  return best;
}

static char text[65536];

static cl_program compile(const char* with_options) {
  cl_int code;
  cl_program made = CREATE_PROGRAM(&code);
  check(code, "creating the program");
  code = clBuildProgram(made, 1, &device, with_options, NULL, NULL);
  clGetProgramBuildInfo(made, device, CL_PROGRAM_BUILD_LOG, sizeof text - 1, text, NULL);
  if (code != CL_SUCCESS) fputs(text, stderr);
  check(code, "clBuildProgram");
  return made;
}

static void build(int argc, char** argv) {
  cl_int code;
  END_AFTER(300);
  setvbuf(stdout, NULL, _IONBF, 0);
  device = find_device(argc > 1 ? argv[1] : "");
  check(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof text - 1, text, NULL), "clGetDeviceInfo");
  printf("device: %s\n", text);
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &code);
  check(code, "clCreateContext");
  queue = clCreateCommandQueue(context, device, 0, &code);
  check(code, "clCreateCommandQueue");
  program = compile(options);
}

)";

std::string c_lines(std::string_view text) {
  std::string lines;
  for (const auto& line : text::split(text::trim(text), '\n')) {
    std::string literal = c_string(line);
    lines += "\n    " + literal.insert(literal.size() - 1, "\\n");
  }
  return lines;
}

std::string c_creation(std::span<const unsigned char> spirv) {
  if (spirv.empty())
    return "#define CREATE_PROGRAM(code) clCreateProgramWithSource(context, 1, &source, NULL, code)\n";
  constexpr std::size_t kBytesInLine = 24;
  std::string lines = "static const unsigned char spirv[] = {\n";
  for (std::size_t at = 0; at < spirv.size(); at += kBytesInLine)
    lines += fmt::format("    {},\n",
                         fmt::join(spirv.subspan(at, std::min(kBytesInLine, spirv.size() - at)), ", "));
  return lines +
         "};\n#define CREATE_PROGRAM(code) clCreateProgramWithIL(context, spirv, sizeof spirv, code)\n";
}

}  // namespace

const char* const kGuardedBuffersInC = R"(enum { GUARD = 16384, POISON = 0x7b };
static cl_mem wholes[64];
static size_t whole_bytes[64], whole_count;

/* A copy of the data between two guard zones. */
static cl_mem guarded_buffer(const void* data, size_t bytes) {
  const cl_buffer_region inside = {GUARD, bytes};
  unsigned char* image = memset(malloc(bytes + 2 * GUARD), POISON, bytes + 2 * GUARD);
  cl_int code;
  cl_mem buffer;
  memcpy(image + GUARD, data, bytes);
  whole_bytes[whole_count] = bytes + 2 * GUARD;
  wholes[whole_count] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes + 2 * GUARD, image, &code);
  check(code, "clCreateBuffer");
  buffer = clCreateSubBuffer(wholes[whole_count++], 0, CL_BUFFER_CREATE_TYPE_REGION, &inside, &code);
  check(code, "clCreateSubBuffer");
  free(image);
  return buffer;
}

static int count_stray_writes(void) {
  static unsigned char guard[GUARD];
  int count = 0;
  for (size_t k = 0; k < 2 * whole_count; ++k) {
    const size_t at = k % 2 == 0 ? 0 : whole_bytes[k / 2] - GUARD;
    check(clEnqueueReadBuffer(queue, wholes[k / 2], CL_TRUE, at, GUARD, guard, 0, NULL, NULL), "reading");
    if (guard[0] != POISON || memcmp(guard, guard + 1, GUARD - 1) != 0)
      count += 0 < printf("a write %s buffer %zu\n", k % 2 == 0 ? "before" : "after", k / 2);
  }
  return count;
}

)";

// Octal escapes keep any text from ending the literal, or forming a trigraph.
std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    const bool is_plain = letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\';
    const bool is_risky = letter == '?' && literal.back() == '?';
    literal += is_plain && !is_risky ? std::string(1, letter)
                                     : fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
  }
  return literal + "\"";
}

std::string c_program_start(const std::string& comment, const ocl::DeviceFacts& device, const Build& build) {
  const auto& [source, options, spirv] = build;
  return fmt::format(
      "{}\n// Build with: cc THIS_FILE -lOpenCL\n// An argument picks the device by a part of its name.\n\n"
      "#define CL_TARGET_OPENCL_VERSION {}\n#include <CL/cl.h>\n"
      "#include <stdint.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n\n"
      "const char device_name[] = {}, platform_name[] = {}, driver_version[] = {};\n\n"
      "static const char options[] = {};\nconst char* source ={};\n{}{}",
      text::indent(comment, "// "), spirv.empty() ? "110" : "210\n#define CL_USE_DEPRECATED_OPENCL_1_2_APIS",
      c_string(device.name), c_string(device.platform_name), c_string(device.driver_version),
      c_string(options), c_lines(source), c_creation(spirv), kRuntime);
}

}  // namespace clproof
