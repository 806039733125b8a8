// Implements cli/files.h.
#include "cli/files.h"

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>
#include <vector>

#include "base/text.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace tincture::cli {
namespace {

namespace fs = std::filesystem;

std::error_code LastError() { return {errno, std::generic_category()}; }

std::FILE* AsBinary(std::FILE* stream) {
#ifdef _WIN32
  _setmode(_fileno(stream), _O_BINARY);
#endif
  return stream;
}

std::error_code WriteAndClose(std::FILE* stream, std::string_view bytes) {
  if (stream == nullptr) return LastError();
  std::error_code error;
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size()) error = LastError();
  if ((stream == stdout ? std::fflush(stream) : std::fclose(stream)) != 0 && !error) error = LastError();
  return error;
}

struct StagedFile {
  std::string temporary;  // Empty if the file is written in place.
  fs::path target;
};

std::error_code StageFile(const OutputFile& file, StagedFile& staged) {
  // A stream must not be replaced, whatever it leads to, and a device or a pipe cannot be.
  if (IsStream(file.path)) return {};
  std::error_code error;
  const fs::file_status status = fs::status(file.path, error);
  if (fs::is_directory(status)) return std::make_error_code(std::errc::is_a_directory);
  if (fs::exists(status) && !fs::is_regular_file(status)) return {};
  staged.target = fs::is_symlink(file.path, error) ? ResolvedPath(file.path) : file.path;

  for (int attempt = 0;; ++attempt) {
    const std::string name = StrCat({staged.target.string(), ".tint-partial-", attempt});
    std::FILE* const stream = std::fopen(name.c_str(), "wbx");
    if (stream == nullptr && errno == EEXIST) continue;
    if (stream == nullptr) return LastError();
    staged.temporary = name;
    if (fs::exists(status)) fs::permissions(name, status.permissions(), error);
    return WriteAndClose(stream, file.bytes);
  }
}

std::error_code CommitFile(const OutputFile& file, StagedFile& staged) {
  if (staged.temporary.empty()) {
    return WriteAndClose(file.path == "-" ? AsBinary(stdout) : std::fopen(file.path.c_str(), "wb"), file.bytes);
  }
  std::error_code error;
  fs::rename(staged.temporary, staged.target, error);
  if (!error) staged.temporary.clear();
  return error;
}

}  // namespace

FileFacts Inspect(const std::string& path, [[maybe_unused]] std::FILE* stream) {
  FileFacts facts;
#ifdef _WIN32
  std::error_code ignored;
  if (path == "-") return {.identity = path};
  facts.is_link = fs::is_symlink(path, ignored);
  facts.is_regular = fs::is_regular_file(path, ignored);
  if (fs::exists(path, ignored)) facts.identity = ResolvedPath(path);
#else
  // What std::filesystem::equivalent compares, in a form that a table can hold.
  struct stat status = {};
  if ((path == "-" ? fstat(fileno(stream), &status) : lstat(path.c_str(), &status)) != 0) return facts;
  facts.is_link = S_ISLNK(status.st_mode);
  if (facts.is_link && stat(path.c_str(), &status) != 0) return facts;
  facts.identity = StrCat({status.st_dev, ":", status.st_ino});
  facts.is_regular = S_ISREG(status.st_mode);
  facts.is_device = S_ISCHR(status.st_mode);
#endif
  return facts;
}

std::string ResolvedPath(const std::string& path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  fs::path resolved = fs::absolute(path, ignored);
  // weakly_canonical stops at the first part that is missing, and leaves the links after a ".." that undoes it.
  for (int i = 0; i < kMostLinks; ++i) {
    if (fs::is_symlink(resolved, ignored)) {
      resolved = resolved.parent_path() / fs::read_symlink(resolved, ignored);
      continue;
    }
    fs::path canonical = fs::weakly_canonical(resolved, ignored);
    if (canonical.empty() || canonical == resolved) break;
    resolved = std::move(canonical);
  }
  return resolved.generic_string();
}

bool IsStream(std::string_view path) {
  return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" || path.starts_with("/dev/fd/");
}

std::string ReadFile(const std::string& path, size_t limit, std::string& bytes) {
  std::FILE* const stream = path == "-" ? AsBinary(stdin) : std::fopen(path.c_str(), "rb");
  if (stream == nullptr) return "cannot read it: " + LastError().message();
  std::error_code error;
  const uintmax_t size = stream == stdin ? 0 : fs::file_size(path, error);
  // One byte more than the file has, so that the first read already finds the end.
  size_t wanted = error || size == 0 ? 4096 : static_cast<size_t>(std::min<uintmax_t>(size, limit)) + 1;
  bytes.clear();
  while (bytes.size() <= limit) {
    const size_t before = bytes.size();
    bytes.resize(before + wanted);
    const size_t got = std::fread(&bytes[before], 1, wanted, stream);
    bytes.resize(before + got);
    if (got < wanted) break;
    wanted = bytes.size();
  }
  error = std::ferror(stream) != 0 ? LastError() : std::error_code();
  if (stream != stdin) (void)std::fclose(stream);
  if (error == std::errc::is_a_directory) return "this is a folder: give --output-dir to translate what it holds";
  return error ? "cannot read it: " + error.message() : "";
}

std::string WriteFiles(std::span<const OutputFile> files) {
  std::vector<StagedFile> staged(files.size());
  std::string failure;
  for (const auto step : {StageFile, CommitFile}) {
    for (size_t i = 0; i < files.size() && failure.empty(); ++i) {
      if (const std::error_code error = step(files[i], staged[i])) {
        failure = StrCat({"cannot write ", files[i].path == "-" ? "the output" : files[i].path, ": ", error.message()});
      }
    }
  }
  for (const StagedFile& file : staged) {
    if (!file.temporary.empty()) (void)std::remove(file.temporary.c_str());
  }
  return failure;
}

void Print(std::FILE* stream, std::string_view text) {
  if (!text.empty()) (void)std::fwrite(text.data(), 1, text.size(), stream);
}

bool IsTerminal(std::FILE* stream) {
#ifdef _WIN32
  return _isatty(_fileno(stream)) != 0;
#else
  return isatty(fileno(stream)) != 0;
#endif
}

}  // namespace tincture::cli
