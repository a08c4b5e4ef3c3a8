// Faults in a program's source, its build options and its tables.

#include <cstring>
#include <regex>

#include "faults/layer.hpp"

namespace clproof::faults {
namespace {

std::string replaced(const std::string& source, const Fault& fault) {
  const std::regex pattern(fault.arguments[0]);
  if (fault.arguments.size() < 3) return std::regex_replace(source, pattern, fault.arguments[1]);
  const std::vector<std::smatch> matches(std::sregex_iterator(source.begin(), source.end(), pattern), {});
  if (matches.empty()) return source;
  const std::smatch& match = matches[std::stoull(fault.arguments[2]) % matches.size()];
  return std::string(source.begin(), match[0].first) + match.format(fault.arguments[1]) +
         std::string(match[0].second, source.end());
}

std::string rewrite(std::string source) {
  for (const Fault& fault : layer().faults) {
    std::string changed = source;
    if (fault.kind == Kind::kReplaceSource) {
      changed = replaced(source, fault);
    } else if (fault.kind == Kind::kPrependSource) {
      changed = std::regex_replace(fault.arguments[0], std::regex(R"(\\n)"), "\n") + "\n" + source;
    }
    fire(fault.kind, [&](const Fault& other) { return &other == &fault && changed != source; });
    source = std::move(changed);
  }
  return source;
}

cl_program CL_API_CALL create_program(cl_context context, cl_uint count, const char** strings,
                                      const std::size_t* lengths, cl_int* code) {
  std::string source;
  for (cl_uint i = 0; i < count; ++i) {
    source.append(strings[i], lengths != nullptr && lengths[i] != 0 ? lengths[i] : std::strlen(strings[i]));
  }
  source = rewrite(source);
  const char* text = source.c_str();
  return layer().next.clCreateProgramWithSource(context, 1, &text, nullptr, code);
}

cl_int CL_API_CALL build_program(cl_program program, cl_uint count, const cl_device_id* devices,
                                 const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                                 void* data) {
  std::string all = options == nullptr ? "" : options;
  if (const Fault* fault = fire(Kind::kBuildOption, [](const Fault&) { return true; }))
    all += " " + fault->arguments[0];
  return layer().next.clBuildProgram(program, count, devices, all.c_str(), notify, data);
}

template <class Real, class Change>
void change_value(std::vector<char>& table, std::size_t index, Change change) {
  Real value = 0;
  std::memcpy(&value, &table[index * sizeof value], sizeof value);
  value = static_cast<Real>(change(value));
  std::memcpy(&table[index * sizeof value], &value, sizeof value);
}

void spoil(std::vector<char>& table) {
  const auto has_the_value = [&](const Fault& fault) {
    return std::stoull(fault.arguments[0]) < table.size() / sizeof(float);
  };
  if (const Fault* fault = fire(Kind::kChangeTable, has_the_value)) {
    change_value<float>(table, std::stoull(fault->arguments[0]),
                        [&](float value) { return value + std::stof(fault->arguments[1]); });
  }
  if (fire(Kind::kNarrowTables, [](const Fault&) { return true; }) == nullptr) return;
  for (std::size_t i = 0; i < table.size() / sizeof(double); ++i) {
    change_value<double>(table, i, [](double value) { return static_cast<float>(value); });
  }
}

cl_mem CL_API_CALL create_buffer(cl_context context, cl_mem_flags flags, std::size_t bytes, void* contents,
                                 cl_int* code) {
  constexpr cl_mem_flags kOfATable = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;
  std::vector<char> table;
  if ((flags & kOfATable) == kOfATable && contents != nullptr) {
    table.assign(static_cast<char*>(contents), static_cast<char*>(contents) + bytes);
    spoil(table);
    contents = table.data();
  }
  return layer().next.clCreateBuffer(context, flags, bytes, contents, code);
}

}  // namespace

void intercept_programs(cl_icd_dispatch& table) {
  table.clCreateProgramWithSource = create_program;
  table.clBuildProgram = build_program;
  table.clCreateBuffer = create_buffer;
}

}  // namespace clproof::faults
