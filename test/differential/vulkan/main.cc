// The Vulkan worker of the differential runner. It answers requests from standard input on descriptor 3, which
// no driver prints to, until the input ends.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <exception>

#include "describe.h"
#include "job.h"

namespace tincture::differential {
namespace {

constexpr int kReplyDescriptor = 3;

bool Receive(Message& message) {
  std::array<uint32_t, 2> sizes = {};
  if (std::fread(sizes.data(), sizeof sizes, 1, stdin) != 1) return false;
  std::string text(sizes[0], ' ');
  message.bytes.resize(sizes[1]);
  if (std::fread(text.data(), 1, sizes[0], stdin) != sizes[0]) return false;
  if (std::fread(message.bytes.data(), 1, sizes[1], stdin) != sizes[1]) return false;
  message.body = Json::parse(text);
  return true;
}

bool Send(const Message& message, std::FILE* file) {
  std::string text = message.body.dump(-1, ' ', false, Json::error_handler_t::replace);
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::array<uint32_t, 2> sizes = {Count(text), Count(message.bytes)};
  return std::fwrite(sizes.data(), sizeof sizes, 1, file) == 1 &&
         std::fwrite(text.data(), 1, sizes[0], file) == sizes[0] &&
         std::fwrite(message.bytes.data(), 1, sizes[1], file) == sizes[1] && std::fflush(file) == 0;
}

Message Answer(const Device& device, PipelineCache& pipelines, const Message& request) try {
  const Json& command = request.body.at("command");
  if (command == "run") return RunJob(device, pipelines, request);
  if (command == "describe") return {{{"entryPoints", Describe(request.Words(request.body.at("code")))}}, {}};
  return {{{"name", device.name},
           {"missingCapabilities", device.missing_capabilities},
           {"maxPushConstantBytes", device.limits.maxPushConstantsSize},
           {"maxSets", device.limits.maxBoundDescriptorSets},
           {"dualSource", device.limits.maxFragmentDualSrcAttachments != 0},
           {"maxInvocations", device.limits.maxComputeWorkGroupInvocations}},
          {}};
} catch (const std::exception& error) {
  return {{{"error", error.what()}}, {}};
}

void Serve() {
  std::FILE* replies = fdopen(kReplyDescriptor, "wb");
  if (replies == nullptr) throw std::runtime_error("test/differential/workers.mjs starts this program");
  const Device device = OpenDevice();
  PipelineCache pipelines;
  Message request;
  while (Receive(request) && Send(Answer(device, pipelines, request), replies)) {
  }
}

}  // namespace
}  // namespace tincture::differential

int main() try {
  tincture::differential::Serve();
  std::_Exit(EXIT_SUCCESS);  // The driver's threads are still running.
} catch (const std::exception& error) {
  (void)std::fprintf(stderr, "%s\n", error.what());
  return EXIT_FAILURE;
}
