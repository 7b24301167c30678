#include "editor/import/ImportDraft.h"

#include "core/ai/World.h"
#include "core/import/Import.h"
#include "core/import/NavMeshLoader.h"

#include <algorithm>
#include <set>

namespace garrison {

namespace {

MeshSource& sourceAt(LevelSource& level, int index)
{
    return index == 0 ? level : level.more[static_cast<std::size_t>(index - 1)];
}

void readDraftLevel(ImportDraft::Findings& findings, const LevelSource& source, const Progress& progress)
{
    for (const MeshSource& each : source.files()) {
        auto facts = describeMesh(each, progress);
        if (!facts) {
            findings.problems = {problemOfBuildError(facts.error())};
            return;
        }
        findings.files.push_back(std::move(*facts));
    }
    if (auto level = loadLevel(source, progress))
        findings.level = std::make_shared<const Level>(std::move(*level));
    else
        findings.problems = {problemOfBuildError(level.error())};
}

/// Sets the unit of the largest file, since that one gives the level its size.
std::optional<QuickFix> unitFix(const LevelSource& level, const std::vector<MeshFacts>& files)
{
    const std::vector<MeshSource> sources = level.files();
    const auto unitOf = [&](std::size_t i) {
        return sources[i].unit.value_or(files[i].declaredUnit.value_or(LengthUnit()));
    };
    std::size_t largest = 0;
    for (std::size_t i = 1; i < files.size(); ++i) {
        if (files[i].extent * unitOf(i).metres > files[largest].extent * unitOf(largest).metres)
            largest = i;
    }
    const LengthUnit unit = files[largest].likeliestUnit();
    if (unit == unitOf(largest))
        return std::nullopt;
    return QuickFix{fmt::format("Take the unit as {}", unit.name()),
                    [largest, unit](Layout& layout) { sourceAt(layout.level, static_cast<int>(largest)).unit = unit; }};
}

} // namespace

ImportDraft::ImportDraft(Jobs& jobs, const Layout& layout)
    : m_layout{.level = layout.level, .settings = layout.settings}
    , m_job(jobs)
{
    survey();
}

void ImportDraft::edit(const std::function<void(Layout&)>& change)
{
    const Layout before = m_layout;
    change(m_layout);
    m_currentFile = std::min(m_currentFile, static_cast<int>(m_layout.level.more.size()));
    if (m_layout != before)
        survey();
    emit edited();
}

void ImportDraft::setCurrentFile(int index)
{
    m_currentFile = index;
    emit edited();
}

MeshSource ImportDraft::currentSource() const
{
    return m_layout.level.files()[static_cast<std::size_t>(m_currentFile)];
}

const MeshFacts* ImportDraft::currentFacts() const
{
    const std::vector<MeshSource> read = m_readSource ? m_readSource->files() : std::vector<MeshSource>();
    const auto index = static_cast<std::size_t>(m_currentFile);
    const bool isRead = index < m_findings.files.size() && read[index].mesh == currentSource().mesh;
    return isRead ? &m_findings.files[index] : nullptr;
}

void ImportDraft::editCurrentFile(const std::function<void(MeshSource&)>& change)
{
    edit([&](Layout& layout) { change(sourceAt(layout.level, m_currentFile)); });
}

void ImportDraft::addFile(const std::string& path)
{
    edit([&](Layout& layout) {
        const std::vector<MeshSource> files = layout.level.files();
        m_currentFile = static_cast<int>(std::ranges::find(files, path, &MeshSource::mesh) - files.begin());
        // It must lie as the first file does, whether or not that follows its own axes.
        if (m_currentFile == std::ssize(files))
            layout.level.more.push_back(
                {.mesh = path, .forward = layout.level.forward ? std::optional(ForwardAxis::File) : std::nullopt});
    });
}

void ImportDraft::removeCurrentFile()
{
    edit([&](Layout& layout) {
        std::vector<MeshSource>& more = layout.level.more;
        if (more.empty())
            return;
        if (m_currentFile == 0)
            sourceAt(layout.level, 0) = more.front();
        more.erase(more.begin() + std::max(0, m_currentFile - 1));
    });
}

void ImportDraft::setRole(const std::vector<std::string>& nodes, std::optional<NodeRole> role)
{
    const MeshFacts* facts = currentFacts();
    if (!facts)
        return;
    const std::set<std::string_view> chosen(nodes.begin(), nodes.end());
    editCurrentFile([&](MeshSource& source) {
        std::erase_if(source.nodes, [&](const NodeRule& rule) { return chosen.contains(rule.node); });
        for (const NodeFacts& node : facts->nodes) {
            if (role && role != node.usualRole() && chosen.contains(node.name))
                source.nodes.push_back({{}, node.name, *role});
        }
    });
}

void ImportDraft::survey()
{
    const bool isKept = !isReading() && m_findings.level;
    const auto work = [layout = m_layout, kept = isKept ? Findings{m_findings.files, m_findings.level} : Findings()](
                          const Progress& progress) {
        Findings findings = kept;
        if (!findings.level)
            readDraftLevel(findings, layout.level, progress);
        if (findings.level)
            findings.problems = findLevelProblems(layout, *findings.level);
        for (Problem& problem : findings.problems) {
            if (problem.code == "level-size")
                problem.fix = unitFix(layout.level, findings.files);
        }
        return findings;
    };
    m_job.run("Reading the level", work, [this, isKept](Result<Findings> findings) {
        m_findings = findings ? std::move(*findings) : Findings{.problems = {problemOfBuildError(findings.error())}};
        m_readSource = m_layout.level;
        if (m_findings.level)
            bake();
        if (!isKept || !findings)
            emit levelRead();
        emit findingsChanged();
    });
}

void ImportDraft::bake()
{
    using Baked = std::pair<std::shared_ptr<const NavMesh>, std::optional<Problem>>;
    const auto work = [level = m_findings.level, nav = m_layout.settings.nav](const Progress& progress) -> Baked {
        const auto mesh = loadNavMesh(*level, bakeSettingsOf(nav, *level), {}, progress);
        if (!mesh && mesh.error().code == kCancelled)
            return {};
        if (!mesh)
            return {nullptr, problemOfBuildError(mesh.error(), level.get(), nav)};
        if (const std::string& why = (*mesh)->whyEmpty(); !why.empty())
            return {*mesh, Problem{.code = "navmesh-empty", .message = why}};
        return {*mesh, std::nullopt};
    };
    m_job.run("Baking the navmesh", work, [this](const Result<Baked>& result) {
        const Baked baked = result ? *result : Baked(nullptr, problemOfBuildError(result.error()));
        m_findings.navMesh = baked.first;
        if (baked.second)
            m_findings.problems.push_back(*baked.second);
        emit findingsChanged();
    });
}

} // namespace garrison
