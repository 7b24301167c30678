#pragma once

#include "Components/ActorComponent.h"
#include "CoreMinimal.h"
#include "GarrisonBody.h"
#include "GarrisonEvent.h"
#include "GarrisonComponents.generated.h"

class AGarrisonDirector;

namespace garrison_stage {

inline FVector vectorOf(garrison_vec3 v)
{
    return FVector(v.x, v.y, v.z);
}

} // namespace garrison_stage

using FGarrisonStageActor = garrison_stage::Actor;

/** Makes its owner stand for a character. The feet are at the bottom of a root capsule, or else at the origin. */
UCLASS(Abstract)
class GARRISONAI_API UGarrisonBodyComponent : public UActorComponent, public FGarrisonStageActor {
    GENERATED_BODY()

public:
    /** A player that has none takes the one in the map. */
    UPROPERTY(EditInstanceOnly, BlueprintReadOnly, Category = "Garrison")
    TObjectPtr<AGarrisonDirector> Director = nullptr;

    UPROPERTY(BlueprintAssignable, Category = "Garrison")
    FGarrisonSignal OnEnter;
    /** Each event that is about this character. */
    UPROPERTY(BlueprintAssignable, Category = "Garrison")
    FGarrisonEventSignal OnEvent;
    UPROPERTY(BlueprintAssignable, Category = "Garrison")
    FGarrisonSignal OnDied;

    /** Its name in the layout. Empty unless it is alive. */
    UFUNCTION(BlueprintPure, Category = "Garrison")
    FString GetEntityName() const;
    /** Null unless it is alive. */
    garrison_stage::Body* GetBody() const;

    void EndPlay(const EEndPlayReason::Type Reason) override;

    garrison_stage::Stance stance() const override;
    void place(const garrison_stage::Stance& Stance) override;
    bool movesItself() const override { return true; }
    bool timesItself() const override { return false; }
    void enter(garrison_stage::Body& Entered) override;
    void hear(const garrison_event& Event) override;
    void leave(bool bHasDied) override;

private:
    FVector FeetToOrigin() const;

    garrison_stage::Body* Body = nullptr;
};

/** Tells the AI where the game's player is. It is put at the layout's start, and back at each respawn. */
UCLASS(ClassGroup = Garrison, meta = (BlueprintSpawnableComponent))
class GARRISONAI_API UGarrisonPlayerComponent : public UGarrisonBodyComponent {
    GENERATED_BODY()

public:
    /** The player's name in the layout. */
    UPROPERTY(EditAnywhere, Category = "Garrison")
    FString Entity = TEXT("player");

    void BeginPlay() override;
};

/** An enemy whose class has none is given one, and the AI moves it. */
UCLASS(ClassGroup = Garrison, meta = (BlueprintSpawnableComponent))
class GARRISONAI_API UGarrisonEnemyComponent : public UGarrisonBodyComponent {
    GENERATED_BODY()

public:
    /** The game moves it, by GetWantedVelocity and GetWantedRotation. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Garrison")
    bool bMovesItself = false;
    /** Its abilities wait for Land. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Garrison")
    bool bTimesItself = false;
    /** How long it stays after it dies. */
    UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Garrison")
    float CorpseSeconds = 3;

    UFUNCTION(BlueprintPure, Category = "Garrison")
    FVector GetWantedVelocity() const;
    UFUNCTION(BlueprintPure, Category = "Garrison")
    FRotator GetWantedRotation() const;
    /** For an animation's notify, at the moment of the hit. */
    UFUNCTION(BlueprintCallable, Category = "Garrison")
    void Land();

    bool movesItself() const override { return bMovesItself; }
    bool timesItself() const override { return bTimesItself; }
    void leave(bool bHasDied) override;
};
