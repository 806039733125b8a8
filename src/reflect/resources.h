// Describes resources to the host: their bind group layout entries, and what they were in the input.
#ifndef TINCTURE_REFLECT_RESOURCES_H_
#define TINCTURE_REFLECT_RESOURCES_H_

#include <cstddef>
#include <vector>

#include "ir/module.h"
#include "reflect/resource_uses.h"
#include "tincture/reflection.h"

namespace tincture::reflect {

Reflection::Origin DescribeOrigin(const ir::Module& module, const ir::Origin& origin);

// Fills in an entry point's resources and immediate data, and the features that they need. Appends to `described`
// the global behind each resource.
void DescribeResources(const ir::Module& module, const Usage& usage, Reflection::EntryPoint& entry_point,
                       std::vector<ir::GlobalId>& described);

// Adds a name to a list that lacks it.
void Require(std::vector<std::string>& list, const char* name);

}  // namespace tincture::reflect

#endif  // TINCTURE_REFLECT_RESOURCES_H_
