#include "clproof/fft/program_cache.hpp"

#include <gmock/gmock.h>

#include <filesystem>
#include <future>

#include "clproof/ocl/buffer.hpp"
#include "clproof/ocl/context.hpp"
#include "clproof/ocl/program.hpp"
#include "clproof/ocl/query.hpp"
#include "clproof/ocl/selection.hpp"
#include "runtime/cache_folder.hpp"
#include "testing/run_program.hpp"

namespace clproof::fft {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const testing::TemporaryFolder& folder) {
  return {fs::directory_iterator(folder.path()), fs::directory_iterator()};
}

TEST(CacheFolder, AnyDamageMakesAMiss) {
  const testing::TemporaryFolder folder;
  write_cache_entry(folder.path(), "key", "binary", 1000);
  const std::string name = files_in(folder).at(0).filename();
  const std::string whole = folder.read(name);
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string flipped = whole;
    flipped[i] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, i)}) {
      folder.write(name, damaged);
      ASSERT_EQ(read_cache_entry(folder.path(), "key"), "") << "byte " << i;
    }
  }
  folder.write(name, whole);
  EXPECT_EQ(read_cache_entry(folder.path(), "key"), "binary");
  EXPECT_EQ(read_cache_entry(folder.path(), "kez"), "");
}

TEST(CacheFolder, TheEntryUnusedForLongestGoesAndOtherFilesStay) {
  const testing::TemporaryFolder folder;
  const std::string binary(1000, 'b');
  folder.write("notes.txt", binary);
  for (const char* key : {"old", "used"}) write_cache_entry(folder.path(), key, binary, 2500);
  for (const fs::path& file : files_in(folder))
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  ASSERT_EQ(read_cache_entry(folder.path(), "used"), binary);
  write_cache_entry(folder.path(), "new", binary, 2500);
  EXPECT_EQ(read_cache_entry(folder.path(), "old"), "");
  EXPECT_EQ(read_cache_entry(folder.path(), "used"), binary);
  EXPECT_EQ(read_cache_entry(folder.path(), "new"), binary);
  EXPECT_EQ(folder.read("notes.txt"), binary);
}

// The functions share nothing but the folder, so threads stand for processes.
TEST(CacheFolder, ReadersSeeWholeEntriesWhileOthersWrite) {
  const testing::TemporaryFolder folder;
  const auto work = [&](char letter) {
    for (int i = 0; i < 100; ++i) {
      write_cache_entry(folder.path(), "key", std::string(50000, letter), 1 << 20);
      const std::string found = read_cache_entry(folder.path(), "key");
      ASSERT_EQ(found, std::string(50000, found.c_str()[0]));
    }
  };
  auto other = std::async(std::launch::async, work, 'a');
  work('b');
  other.get();
  EXPECT_EQ(files_in(folder).size(), 1);
}

class Cache : public ::testing::Test {
 protected:
  // Whether the program came from a binary. It must store `number` either way.
  bool hits(ProgramCache& cache, cl_int number) const {
    const ocl::Program program =
        cache.build(device_.context.get(), device_.id, "kernel void put(global int* p) { *p = NUMBER; }",
                    "-DNUMBER=" + std::to_string(number));
    const ocl::Kernel kernel = ocl::create_kernel(program, "put");
    const ocl::Buffer buffer = ocl::create_buffer(device_.context.get(), sizeof(cl_int));
    ocl::set_arguments(kernel, buffer.get());
    ocl::launch(device_.queue.get(), kernel, {{1}, {1}});
    cl_int stored = 0;
    ocl::read_buffer(device_.queue.get(), buffer.get(), std::as_writable_bytes(std::span(&stored, 1)));
    EXPECT_EQ(stored, number);
    return ocl::query<std::string>("clGetProgramInfo", clGetProgramInfo, program.get(),
                                   cl_program_info{CL_PROGRAM_SOURCE})
        .empty();
  }

  bool a_new_process_hits(cl_int number) const {
    ProgramCache cache(folder_.path());
    return hits(cache, number);
  }

  ocl::OpenDevice device_{ocl::select_device({}).id};
  testing::TemporaryFolder folder_;
};

TEST_F(Cache, KeepsProgramsOnDiskByTheirOptionsAndRebuildsDamagedOnes) {
  EXPECT_FALSE(a_new_process_hits(1));
  EXPECT_TRUE(a_new_process_hits(1));
  const fs::path entry = files_in(folder_).at(0);
  fs::resize_file(entry, fs::file_size(entry) - 1);
  EXPECT_FALSE(a_new_process_hits(1));
  EXPECT_TRUE(a_new_process_hits(1));
  EXPECT_FALSE(a_new_process_hits(2));
}

TEST_F(Cache, DoesWithoutAFolderThatCannotBeMadeAndKeepsToItsBound) {
  ProgramCache cache(folder_.write("file", "") + "/below");
  EXPECT_FALSE(hits(cache, 1));
  EXPECT_TRUE(hits(cache, 1));
  ProgramCache tiny(folder_.file("tiny"), 16);
  EXPECT_FALSE(hits(tiny, 1));
  EXPECT_FALSE(hits(tiny, 1));
}

}  // namespace
}  // namespace clproof::fft
