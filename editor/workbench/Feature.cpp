#include "editor/workbench/Feature.h"

#include <map>

namespace garrison {

static std::multimap<int, FeatureFactory>& featureFactories()
{
    static std::multimap<int, FeatureFactory> all;
    return all;
}

bool registerFeature(int order, FeatureFactory factory)
{
    featureFactories().emplace(order, factory);
    return true;
}

std::vector<std::unique_ptr<Feature>> makeFeatures(Workbench& workbench)
{
    std::vector<std::unique_ptr<Feature>> features;
    for (const auto& [order, make] : featureFactories())
        features.push_back(make(workbench));
    return features;
}

} // namespace garrison
