#include "families/abilities.hpp"

namespace clproof::kernels {

Abilities abilities_of(const ocl::DeviceFacts& device, bool may_reorder) {
  Abilities abilities{.scalars = {kChar, kUchar, kShort, kUshort, kInt, kUint, kFloat},
                      .size_type = device.address_bits == 64 ? kUlong : kUint,
                      .group_size = device.max_work_group_size,
                      .local_bytes = device.local_memory_bytes,
                      .rules = {device.embedded_profile, may_reorder}};
  for (std::size_t k = 0; k < 3 && k < device.max_work_item_sizes.size(); ++k)
    abilities.group.at(k) = device.max_work_item_sizes[k];
  for (const auto& [has_it, scalar] : {std::pair{device.has_int64(), kLong},
                                       {device.has_int64(), kUlong},
                                       {device.has_double(), kDouble},
                                       {device.has_half() && device.has_extension("cl_khr_fp16"), kHalf}}) {
    if (has_it) abilities.scalars.push_back(scalar);
  }

  const int language = device.newest_c_version.major;
  const bool has_sub_groups = language >= 2 && (device.has_extension("cl_khr_subgroups") ||
                                                device.has_c_feature("__opencl_c_subgroups"));
  for (const auto& [has_it, feature] :
       {std::pair{true, Feature::kNone},
        {device.has_extension("cl_khr_int64_base_atomics"), Feature::kLongAtomics},
        {device.has_extension("cl_khr_int64_extended_atomics"), Feature::kLongExtendedAtomics},
        {language >= 2, Feature::kC11Atomics},
        {language == 2 || device.has_c_feature("__opencl_c_work_group_collective_functions"),
         Feature::kWorkGroups},
        {has_sub_groups, Feature::kSubGroups},
        {has_sub_groups && device.has_extension("cl_khr_subgroup_shuffle"), Feature::kSubGroupShuffles}}) {
    if (has_it) abilities.features.insert(feature);
  }
  return abilities;
}

}  // namespace clproof::kernels
