using System.IO;
using UnrealBuildTool;

public class GarrisonAi : ModuleRules
{
    public GarrisonAi(ReadOnlyTargetRules Target) : base(Target)
    {
        PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
        PublicDependencyModuleNames.AddRange(new[] { "Core", "CoreUObject", "Engine" });
        PrivateDependencyModuleNames.Add("WebSockets");

        string library = Path.Combine(PluginDirectory, "ThirdParty");
        PublicSystemIncludePaths.Add(Path.Combine(library, "include"));
        string platform = Path.Combine(library, Target.Platform.ToString());
        if (!Directory.Exists(platform))
            throw new BuildException("Garrison's library for this platform belongs in " + platform);
        foreach (string file in Directory.GetFiles(platform))
        {
            string extension = Path.GetExtension(file);
            if (extension == ".lib" || extension == ".so" || extension == ".dylib" || extension == ".a")
                PublicAdditionalLibraries.Add(file);
            // Windows looks beside the module that needs it. Elsewhere the module has the library's own folder.
            if (extension == ".dll")
                RuntimeDependencies.Add("$(BinaryOutputDir)/" + Path.GetFileName(file), file);
            else if (extension != ".lib" && extension != ".a")
                RuntimeDependencies.Add(file);
        }
    }
}
