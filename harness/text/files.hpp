#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

// All of these throw a std::runtime_error that names the file and the cause.
namespace clproof::text {

std::string read_file(const std::filesystem::path& file, std::size_t max_bytes);

// Readers see the old contents or the new, never a part. Creates the folder.
void replace_file(const std::filesystem::path& file, std::string_view contents);

// Every write has reached the operating system when it returns.
class OutputFile {
 public:
  enum class Mode { kTruncate, kAppend };

  OutputFile(std::filesystem::path file, Mode mode);
  void write(std::string_view contents);

  // Waits until the disk has it too.
  void sync();

 private:
  struct Close {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
  };

  std::filesystem::path file_;
  std::unique_ptr<std::FILE, Close> stream_;
};

// Removed, with its contents, at the end of its scope.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  std::string path() const { return path_.string(); }
  std::string file(const std::string& name) const { return (path_ / name).string(); }
  std::string read(const std::string& name) const;

  // Returns the file's path.
  std::string write(const std::string& name, const std::string& contents) const;

 private:
  std::filesystem::path path_;
};

}  // namespace clproof::text
