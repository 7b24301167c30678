#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "GarrisonEvent.h"
#include "GarrisonStage.h"
#include "GarrisonDirector.generated.h"

class IWebSocket;

/** Plays one level. Place one in the map. */
UCLASS()
class GARRISONAI_API AGarrisonDirector : public AActor {
    GENERATED_BODY()

public:
    AGarrisonDirector();

    /** The file of a runtime export, from the project's Content folder. */
    UPROPERTY(EditAnywhere, Category = "Garrison")
    FString LevelFile = TEXT("Garrison/layout.garrison-runtime");
    UPROPERTY(EditAnywhere, Category = "Garrison")
    int32 Seed = 1;
    /** What to spawn for each enemy type. */
    UPROPERTY(EditAnywhere, Category = "Garrison")
    TMap<FString, TSubclassOf<AActor>> Classes;
    /** Enemies' blows send struck and change no health. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Garrison")
    bool bGameAppliesHits = false;
    /** The address that Garrison's editor listens at. A shipping build ignores it. */
    UPROPERTY(EditAnywhere, Category = "Garrison")
    FString Link;

    UPROPERTY(BlueprintAssignable, Category = "Garrison")
    FGarrisonEventSignal OnEvent;
    /** A door or a destructible: at the start, and when it changes. */
    UPROPERTY(BlueprintAssignable, Category = "Garrison")
    FGarrisonSolidSignal OnSolidChanged;
    /** At the start, and after a restore or a reload. */
    UPROPERTY(BlueprintAssignable, Category = "Garrison")
    FGarrisonSignal OnResynced;

    /** By may be empty. */
    UFUNCTION(BlueprintCallable, Category = "Garrison")
    bool Damage(const FString& Who, float Amount, const FString& By);
    UFUNCTION(BlueprintCallable, Category = "Garrison")
    bool Respawn(const FString& Player, bool bAlone);
    /** Any step of a scenario, in the layout's space. */
    UFUNCTION(BlueprintCallable, Category = "Garrison")
    bool Submit(const FString& StepJson);
    /** For a SaveGame. It loads into a patched level. */
    UFUNCTION(BlueprintCallable, Category = "Garrison")
    TArray<uint8> SaveProgress();
    UFUNCTION(BlueprintCallable, Category = "Garrison")
    bool LoadProgress(const TArray<uint8>& Progress);

    /** Both are null if the level did not load. The game is for any function of garrison.h. */
    garrison_stage::Stage* GetStage() const { return Stage.get(); }
    garrison_game* GetGame() const { return Stage ? Stage->game() : nullptr; }
    FGarrisonEvent Translate(const garrison_event& Event) const;

    void PostInitializeComponents() override;
    void Tick(float DeltaSeconds) override;
    void EndPlay(const EEndPlayReason::Type Reason) override;

private:
    garrison_stage::Actor* SpawnEnemy(const garrison_stage::Body& Body);
    void Connect();
    void Disconnect();

    // It lasts until the actor is collected, since a handler may destroy the director in the middle of a step.
    std::unique_ptr<garrison_stage::Stage> Stage;
    TSharedPtr<IWebSocket> Socket;
    TSet<FString> MissingTypes;
};
