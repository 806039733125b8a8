// Reads and writes whole files. The path "-" is standard input or output. Each call returns what went wrong, or
// nothing.
#ifndef TINCTURE_CLI_FILES_H_
#define TINCTURE_CLI_FILES_H_

#include <cstdio>
#include <span>
#include <string>
#include <string_view>

namespace tincture::cli {

struct FileFacts {
  std::string identity;  // Equal for two paths only if they lead to one file. Empty if there is no file.
  bool is_regular = false;
  bool is_device = false;  // Such as /dev/null or a terminal.
  bool is_link = false;    // The path itself is a symbolic link, perhaps to nothing.
};

// "-" stands for `stream`.
FileFacts Inspect(const std::string& path, std::FILE* stream);

// Absolute, with forward slashes and with every link followed, whether or not the file exists.
std::string ResolvedPath(const std::string& path);

// Whether the path names a stream that the caller of the command opened.
bool IsStream(std::string_view path);

// Stops once it has more than `limit` bytes.
std::string ReadFile(const std::string& path, size_t limit, std::string& bytes);

struct OutputFile {
  std::string path;
  std::string_view bytes;
};

// Writes each beside its place, and moves them in when all are whole, so that a failure leaves the old files as they
// were.
std::string WriteFiles(std::span<const OutputFile> files);

void Print(std::FILE* stream, std::string_view text);
bool IsTerminal(std::FILE* stream);

}  // namespace tincture::cli

#endif  // TINCTURE_CLI_FILES_H_
