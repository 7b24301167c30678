#pragma once

#include "CoreMinimal.h"
#include "GarrisonEvent.generated.h"

/** Its names are those that `garrison sim` prints. A field that its kind has no use for is empty. */
USTRUCT(BlueprintType)
struct FGarrisonEvent {
    GENERATED_BODY()

    /** As in ability, struck, died or door_opened. */
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    FName Kind;
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    FString Who;
    /** The target, attacker, healer or killer. */
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    FString Other;
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    FName Ability;
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    float Amount = 0;
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    float Health = 0;
    /** Of a threshold, as are the next two. */
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    FName MaterialSlot;
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    FName Socket;
    UPROPERTY(BlueprintReadOnly, Category = "Garrison")
    FName Effect;
};

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FGarrisonSignal);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FGarrisonEventSignal, const FGarrisonEvent&, Event);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_FourParams(FGarrisonSolidSignal, const FString&, Entity, bool, bStands, FVector,
                                              Location, FRotator, Rotation);
