#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

#include "os/descriptor.hpp"

// What std::filesystem lacks. text/files.hpp reads and writes whole files with these.
namespace clproof::os {

// As std::fopen(), but children do not inherit the file.
std::FILE* open_for_writing(const std::filesystem::path& file, bool append);

// Waits until the disk has what was written. False, with errno set, if that fails.
bool sync_to_disk(std::FILE* stream);

// Creates the file and locks it until the result is destroyed. Empty if another process has the lock. On a
// file system without locks it always succeeds. Throws a std::system_error if the file cannot be opened.
std::optional<Descriptor> try_lock(const std::filesystem::path& file);

// A new, empty folder that only this user can read.
std::filesystem::path create_temporary_folder();

// A shell pattern in which a backslash stands for itself.
bool matches_glob(const std::string& pattern, const std::string& text);

}  // namespace clproof::os
