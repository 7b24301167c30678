#include "core/layout/References.h"
#include "core/store/Store.h"
#include "tests/cli/Shell.h"
#include "tests/support/Suite.h"

namespace garrison::test {

/// The drivers, set up with the lines that docs/teams.md gives.
class GitTest : public QObject {
    Q_OBJECT

private slots:
    void init();
    void diffShowsFieldsAndNoFalsePathChange();
    void branchesMerge();
    void aConflictStopsTheMergeAndLeavesALayout();
    void aRebaseSaysWhoseValueWasKept();

private:
    Finished git(const QStringList& arguments) const { return m_shell->run("git", arguments); }
    std::string layoutPath() const { return m_shell->path("a/b/c/d/e/keep.garrison"); }
    void edit(const std::function<void(Layout&)>& change) const;
    Finished mergeBranches(const std::function<void(Layout&)>& ours, const std::function<void(Layout&)>& theirs) const;

    std::unique_ptr<Shell> m_shell;
};

void GitTest::init()
{
    m_shell = std::make_unique<Shell>();
    VERIFY_EXIT(git({"init", "-b", "main"}), 0);
    git({"config", "user.name", "Test"});
    git({"config", "user.email", "test@example.invalid"});
    git({"config", "diff.garrison.command", "garrison diff --git --"});
    git({"config", "merge.garrison.driver", "garrison merge %O %A %B -o %A"});
    m_shell->put(".gitattributes", "*.garrison diff=garrison merge=garrison\n");

    // The mesh's path climbs further than there are folders above Git's temporary files.
    Layout layout;
    layout.level.mesh = m_shell->put("art/keep.obj", kFloorMesh);
    layout.entities = {Entity::make(Kind::Placer, "guard")};
    VERIFY_OK(saveLayout(layout, layoutPath()));
    git({"add", "."});
    VERIFY_CONTAINS(git({"diff", "--cached"}).out, "+ placer \"guard\"");
    VERIFY_EXIT(git({"commit", "-m", "base"}), 0);
}

void GitTest::edit(const std::function<void(Layout&)>& change) const
{
    Layout layout = loadLayout(layoutPath()).value();
    change(layout);
    VERIFY_OK(saveLayout(layout, layoutPath()));
}

Finished GitTest::mergeBranches(const std::function<void(Layout&)>& ours,
                                const std::function<void(Layout&)>& theirs) const
{
    git({"switch", "-c", "other"});
    edit(theirs);
    git({"commit", "-am", "theirs"});
    git({"switch", "main"});
    edit(ours);
    git({"commit", "-am", "ours"});
    return git({"merge", "--no-edit", "other"});
}

void GitTest::diffShowsFieldsAndNoFalsePathChange()
{
    edit([](Layout& layout) { layout.entities[0].yaw = 90; });
    QCOMPARE(git({"diff"}).out, "a/b/c/d/e/keep.garrison\n~ placer \"guard\": yaw 0 -> 90\n");
    edit([&](Layout& layout) { layout.level.mesh = m_shell->path("a/b/c/d/new.obj"); });
    VERIFY_CONTAINS(git({"diff"}).out, "mesh \"../../../../../art/keep.obj\" -> \"../new.obj\"");
}

void GitTest::branchesMerge()
{
    VERIFY_EXIT(mergeBranches(
                    [](Layout& layout) {
                        renameEverywhere(layout, Names::Entity, {{"guard", "sentry"}});
                    },
                    [](Layout& layout) { layout.entities[0].yaw = 90; }),
                0);
    const Layout merged = loadLayout(layoutPath()).value();
    QCOMPARE(merged.find("sentry")->yaw, 90.0);
    QCOMPARE(merged.level.mesh, m_shell->path("art/keep.obj"));
    QVERIFY(m_shell->read("a/b/c/d/e/keep.garrison").starts_with("SQLite"));
}

void GitTest::aConflictStopsTheMergeAndLeavesALayout()
{
    const Finished merge = mergeBranches([](Layout& layout) { layout.entities[0].yaw = 45; },
                                         [](Layout& layout) { layout.entities[0].yaw = 90; });
    VERIFY_EXIT(merge, 1);
    VERIFY_CONTAINS(merge.out + merge.err, "placer \"guard\": yaw: ours 45, theirs 90");
    QCOMPARE(loadLayout(layoutPath())->entities[0].yaw, 45.0);
}

void GitTest::aRebaseSaysWhoseValueWasKept()
{
    mergeBranches([](Layout& layout) { layout.entities[0].yaw = 45; },
                  [](Layout& layout) { layout.entities[0].yaw = 90; });
    VERIFY_EXIT(git({"merge", "--abort"}), 0);
    for (const char* backend : {"--merge", "--apply"}) {
        const Finished rebase = git({"rebase", backend, "other"});
        VERIFY_CONTAINS(rebase.out + rebase.err, "yaw: upstream 90, yours 45, was 0; kept upstream");
        QCOMPARE(loadLayout(layoutPath())->entities[0].yaw, 90.0);
        VERIFY_EXIT(git({"rebase", "--abort"}), 0);
    }
}

GARRISON_SUITE(GitTest);

} // namespace garrison::test

#include "GitTest.moc"
