#include "core/files/Files.h"
#include "core/layout/json/JsonText.h"
#include "core/layout/schema/Schemas.h"
#include "tests/support/Suite.h"

#include <nlohmann/json.hpp>

namespace garrison::test {

class GeneratedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void committedCopiesAreCurrent()
    {
        const std::pair<std::string, std::string> files[] = {
            {"docs/reference.md", referencePage()},
            {"resources/schemas/layout.schema.json", formatJson(layoutSchema())},
            {"resources/schemas/definitions.schema.json", formatJson(definitionsSchema())},
            {"resources/schemas/scenario.schema.json", formatJson(scenarioSchema())},
        };
        for (const auto& [name, text] : files) {
            const std::string path = absolutePath(name, GARRISON_SOURCE_DIR);
            if (qEnvironmentVariableIsSet("GARRISON_REGENERATE"))
                VERIFY_OK(writeFile(path, text));
            std::string committed = readFile(path).value_or("");
            std::erase(committed, '\r');
            QVERIFY2(committed == text, (name + " is stale. Run GARRISON_REGENERATE=1 build/bin/test-layout").c_str());
        }
    }
};

GARRISON_SUITE(GeneratedFilesTest);

} // namespace garrison::test

#include "GeneratedFilesTest.moc"
