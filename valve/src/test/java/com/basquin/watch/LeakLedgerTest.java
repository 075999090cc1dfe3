package com.basquin.watch;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.basquin.boundary.Birth;
import com.basquin.boundary.Births;
import com.basquin.boundary.Handoffs;
import com.basquin.boundary.Origin;
import com.basquin.boundary.Stacks;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LeakLedgerTest {
    private final Stacks stacks = new Stacks(name -> name.startsWith("shop."));
    private final LeakLedger ledger = new LeakLedger(stacks, 0, false);
    private final Thread alive = Thread.currentThread();

    private Origin request(int route) {
        return new Origin("run-1", route, ledger);
    }

    @AfterEach
    void close() {
        ledger.close();
    }

    @Test
    void shortThreadsOnAnyNumberOfRequestsAndRoutesLoseNothing() throws InterruptedException {
        Thread ended = new Thread();
        ended.start();
        ended.join();
        for (int i = 0; i < 2 * LeakLedger.MAX_OPEN; i++) {
            ledger.enter(Births.ofThread(request(i < LeakLedger.MAX_OPEN + 9 ? 0 : i), ended));
        }
        assertEquals(0, ledger.dropped());
        assertEquals(List.of(), ledger.report());
    }

    @Test
    void liveThreadsBeyondTheBoundAreALossOfThisRunAlone() {
        for (int route = 0; route < LeakLedger.MAX_SITES + 7; route++) {
            ledger.enter(Births.ofThread(request(route), alive));
        }
        assertEquals(7, ledger.dropped());
        assertEquals(0, new LeakLedger(stacks, 0).dropped());
    }

    @Test
    void moreOfAKnownLeakIsNoLoss() {
        for (int i = 0; i < LeakLedger.MAX_OPEN + 9; i++) {
            ledger.enter(Births.ofThread(request(0), alive));
            if (i == 3) {
                assertTrue(ledger.report().get(0).leaking());
            }
        }
        assertEquals(0, ledger.dropped());
    }

    @Test
    void forgottenTasksAreALossOnlyOnceTheyLeaveThreads() {
        List<Object> backlog = Stream.generate(Object::new).limit(20_000).toList();
        backlog.forEach(task -> Births.handTask(request(0), task));
        assertEquals(0, ledger.dropped());
        for (int i = 0; i < 3; i++) {
            Handoffs.FORGOTTEN.ledger.enter(Births.ofThread(Handoffs.FORGOTTEN, alive));
        }
        assertEquals(3, ledger.dropped());
        assertEquals(List.of(), ledger.report());
    }

    @Test
    void threadsOfAPerTaskExecutorAreItsLeakUntilItIsShutDown() {
        List<Birth> executors = Stream.generate(() -> Births.ofExecutor(request(0))).limit(3).toList();
        executors.forEach(executor -> ledger.enter(Births.ofThreadIn(executor, alive)));
        assertEquals(List.of("executor-leak true"), verdicts());
        executors.forEach(Births::shutDown);
        assertEquals(List.of("thread-leak true"), verdicts());
    }

    private List<String> verdicts() {
        return ledger.report().stream().map(leak -> leak.kind() + " " + leak.leaking()).toList();
    }
}
