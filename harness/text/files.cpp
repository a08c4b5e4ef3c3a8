#include "text/files.hpp"

#include <array>
#include <cerrno>
#include <fstream>
#include <system_error>
#include <utility>

#include "os/files.hpp"
#include "os/process.hpp"
#include "text/units.hpp"

namespace clproof::text {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_file_error(std::string_view action, const fs::path& file) {
  throw std::system_error(errno, std::generic_category(),
                          "cannot " + std::string(action) + " '" + file.string() + "'");
}

}  // namespace

std::string read_file(const fs::path& file, std::size_t max_bytes) {
  std::ifstream stream(file, std::ios::binary);
  std::string contents;
  std::array<char, 1 << 16> block{};
  while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
    contents.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    if (contents.size() > max_bytes) {
      throw std::runtime_error("'" + file.string() + "' is larger than the limit of " +
                               format_bytes(max_bytes));
    }
  }
  if (!stream.eof()) throw_file_error("read", file);
  return contents;
}

void replace_file(const fs::path& file, std::string_view contents) {
  std::error_code ignored;
  // A rename would replace the link or the device itself, as in /dev/stdout.
  const fs::file_status status = fs::symlink_status(file, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) {
    return OutputFile(file, OutputFile::Mode::kTruncate).write(contents);
  }
  const fs::path draft = file.string() + ".draft" + std::to_string(os::process_id());
  try {
    OutputFile(draft, OutputFile::Mode::kTruncate).write(contents);
    fs::rename(draft, file);
  } catch (const std::system_error& error) {
    fs::remove(draft, ignored);
    errno = error.code().value();
    throw_file_error("write", file);
  }
}

OutputFile::OutputFile(fs::path file, Mode mode) : file_(std::move(file)) {
  std::error_code reported_by_open;
  fs::create_directories(file_.parent_path(), reported_by_open);
  stream_.reset(os::open_for_writing(file_, mode == Mode::kAppend));
  if (!stream_) throw_file_error("write", file_);
}

void OutputFile::write(std::string_view contents) {
  if (std::fwrite(contents.data(), 1, contents.size(), stream_.get()) != contents.size() ||
      std::fflush(stream_.get()) != 0) {
    throw_file_error("write", file_);
  }
}

void OutputFile::sync() {
  if (!os::sync_to_disk(stream_.get())) throw_file_error("write", file_);
}

TemporaryFolder::TemporaryFolder() : path_(os::create_temporary_folder()) {}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string TemporaryFolder::read(const std::string& name) const {
  return read_file(file(name), std::size_t{1} << 28);
}

std::string TemporaryFolder::write(const std::string& name, const std::string& contents) const {
  replace_file(file(name), contents);
  return file(name);
}

}  // namespace clproof::text
