package com.basquin.run;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.basquin.boundary.Measurement;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ResultStoreTest {
    private final ResultStore store = new ResultStore(2);
    private final Measurement cost = new Measurement();

    @Test
    void resultIsRemovedOnRead() throws InterruptedException {
        store.reserve("a").fill(cost);
        assertSame(cost, store.take("a", 0).orElseThrow());
        assertEquals(Optional.empty(), store.take("a", 0));
        assertFalse(store.knows("a"));
    }

    @Test
    void pollWaitsForTheIterationToEnd() throws InterruptedException, ExecutionException {
        ResultStore.Slot slot = store.reserve("a");
        FutureTask<Optional<Measurement>> poll = new FutureTask<>(() -> store.take("a", 60_000));
        Thread poller = new Thread(poll);
        poller.start();
        while (poller.isAlive() && poller.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        slot.fill(cost);
        assertSame(cost, poll.get().orElseThrow());
    }

    @Test
    void pollThatGivesUpLeavesTheSlotButAFailedMeasurementDoesNot() throws InterruptedException {
        ResultStore.Slot slot = store.reserve("a");
        assertEquals(Optional.empty(), store.take("a", 1));
        assertTrue(store.knows("a"));
        slot.fill(null);
        assertEquals(Optional.empty(), store.take("a", 60_000));
        assertFalse(store.knows("a"));
    }

    @Test
    void evictsTheOldest() {
        for (String id : new String[] {"a", "b", "c", "d"}) {
            store.reserve(id);
        }
        assertFalse(store.knows("b"));
        assertTrue(store.knows("c"));
    }
}
