#include "core/analysis/problems/Survey.h"
#include "core/layout/VariantEdits.h"
#include "core/layout/VariantList.h"

#include <algorithm>

namespace garrison {

namespace {

void reportFault(Survey& survey, const std::string& variant, const VariantFault& fault)
{
    using Sort = VariantFault::Sort;
    const Entity* entity = fault.target.section == "entities" ? survey.find(fault.target.name) : nullptr;
    const char* code = fault.sort == Sort::BadValue ? "bad-override" : "dangling-override";
    const std::string message = entity ? fault.message : fault.text();
    if (fault.sort == Sort::UnknownSection) {
        survey.report(Severity::Warning, "unknown-field", nullptr, message);
        return;
    }
    survey.report(Severity::Error, code, entity, message).fix = {
        .title = "Remove the override",
        .apply = [variant, fault](Layout& layout) { revertOverride(layout, variant, fault.target, fault.field); },
        .isForWholeLayout = true};
}

void checkVariantNames(Survey& survey)
{
    const std::vector<std::string> names = variantNames(survey.layout);
    const std::set<std::string> known(names.begin(), names.end());
    const auto lacking = [&](const std::string& name) {
        return fmt::format("there is no variant \"{}\"{}", name, guessOf(misspeltAmong(name, known)));
    };
    for (const Entity& entity : survey.layout.entities) {
        for (const std::string& name : entity.onlyIn) {
            if (known.contains(name))
                continue;
            const std::string meant = misspeltAmong(name, known);
            const auto mend = [name, meant](Entity& changed) {
                std::ranges::replace(changed.onlyIn, name, meant);
                std::erase(changed.onlyIn, "");
            };
            Problem& problem = survey.report(Severity::Error, "unknown-variant", &entity, "only_in: " + lacking(name));
            problem.fix =
                fixEntity(meant.empty() ? "Remove the name" : fmt::format("Change it to \"{}\"", meant), entity, mend);
            problem.fix->isForWholeLayout = true;
        }
    }
    for (const auto& [name, scenario] : survey.definitions.scenarios) {
        if (!scenario.variant.empty() && !known.contains(scenario.variant)) {
            survey.report(Severity::Warning, "unknown-variant", nullptr,
                          fmt::format("scenarios \"{}\": variant: {}", name, lacking(scenario.variant)));
        }
    }
}

} // namespace

void checkLeftOutKeys(Survey& survey)
{
    for (const Entity& entity : survey.layout.entities) {
        const std::vector<std::string>* needs = needsOf(entity);
        for (const std::string& name : needs ? std::span(*needs) : std::span<const std::string>()) {
            if (const Entity* key = survey.find(name); key && survey.layout.leavesOut(*key)) {
                survey
                    .report(Severity::Warning, "needs-left-out", &entity,
                            fmt::format("needs \"{}\", which is not in this variant, so it never fires", name))
                    .fix = fixEntity("Do without it", entity, [name](Entity& changed) {
                    if (std::vector<std::string>* names = needsOf(changed))
                        std::erase(*names, name);
                });
            }
        }
    }
}

std::vector<Problem> findVariantProblems(const Layout& layout, const std::string& variant)
{
    Survey survey(layout);
    // An export is one variant alone, and still names the others.
    if (layout.variant.empty())
        checkVariantNames(survey);
    std::vector<VariantFault> faults;
    if (layout.variants.contains(variant) && resolveVariant(layout, variant, &faults)) {
        for (const VariantFault& fault : faults)
            reportFault(survey, variant, fault);
    }
    return std::move(survey.problems);
}

void applyFix(Layout& layout, std::string_view variant, const QuickFix& fix)
{
    if (fix.isForWholeLayout)
        fix.apply(layout);
    else
        editVariant(layout, variant, fix.apply);
}

} // namespace garrison
