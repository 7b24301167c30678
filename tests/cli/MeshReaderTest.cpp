#include "app/host/MeshReaderProcess.h"
#include "tests/cli/Shell.h"
#include "tests/support/Suite.h"

namespace garrison::test {

using namespace std::chrono_literals;

class MeshReaderTest : public QObject {
    Q_OBJECT

private slots:
    void theChildSendsTrianglesOrItsError();
    void aCrashCostsAMessage();
    void aHangIsEndedByTheLimitOrByCancel();
    void theChildHasAMemoryCap();

private:
    /// A program that stands in for the reader.
    std::string script(const std::string& body) const
    {
        std::string path = m_scratch.put("reader", "#!/bin/sh\n" + body + "\n");
        QFile::setPermissions(QString::fromStdString(path), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        return path;
    }

    Scratch m_scratch;
};

void MeshReaderTest::theChildSendsTrianglesOrItsError()
{
    const auto file = readMeshInChild(GARRISON_PROGRAM, m_scratch.put("关卡 ä.obj", kFloorMesh), 60s, {});
    VERIFY_OK(file);
    QCOMPARE(file->mesh.triangles.count(), 2);
    VERIFY_REFUSED(readMeshInChild(GARRISON_PROGRAM, m_scratch.put("b.obj", ""), 60s, {}), "b.obj: is empty");
}

void MeshReaderTest::aCrashCostsAMessage()
{
    VERIFY_REFUSED(readMeshInChild(script("kill -KILL $$"), "a.fbx", 60s, {}), "a.fbx: crashed");
    VERIFY_REFUSED(readMeshInChild(script("printf '\\1abc' > \"$3\""), "a.fbx", 60s, {}), "no answer");
    VERIFY_REFUSED(readMeshInChild(m_scratch.path("absent"), "a.fbx", 60s, {}), "did not start");
}

void MeshReaderTest::aHangIsEndedByTheLimitOrByCancel()
{
    VERIFY_REFUSED(readMeshInChild(script("exec sleep 600"), "a.fbx", 0s, {}), "a.fbx: was still being read");
    Progress progress;
    progress.cancel();
    VERIFY_REFUSED(readMeshInChild(script("exec sleep 600"), "a.fbx", 600s, progress), "Cancelled");
}

void MeshReaderTest::theChildHasAMemoryCap()
{
#ifdef __SANITIZE_ADDRESS__
    QSKIP("There is no cap under AddressSanitizer.");
#endif
    // Its header promises 7 GB of vertices.
    const std::string mesh = m_scratch.put("huge.off", "OFF\n600000000 1 0\n0 0 0\n");
    VERIFY_REFUSED(readMeshInChild(GARRISON_PROGRAM, mesh, 60s, {}), "memory");
}

GARRISON_SUITE(MeshReaderTest);

} // namespace garrison::test

#include "MeshReaderTest.moc"
