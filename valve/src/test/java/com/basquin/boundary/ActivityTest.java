package com.basquin.boundary;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ActivityTest {
    private static Measurement measured(Activity activity) {
        Measurement cost = new Measurement();
        activity.addTo(cost, new Stacks(name -> false), 0);
        return cost;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void rowsGoToTheStatementThatReadThem(boolean keepsTimeline) {
        Activity activity = new Activity(keepsTimeline);
        Activity.Event list = activity.record(Work.current(), Activity.Type.QUERY, "list", 0, 10, 0);
        for (int row = 0; row < 3; row++) {
            activity.add(list, 0, 1);
            activity.add(activity.record(Work.current(), Activity.Type.QUERY, "detail", 0, 5, 0), 0, 2);
        }
        Measurement cost = measured(activity);
        assertEquals(List.of("list 1 3 10", "detail 3 6 15"), cost.operations.stream()
                .map(each -> each.text + " " + each.count + " " + each.amount + " " + each.ns).toList());
        assertEquals(9, cost.rows);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void tenTimesTheShapesThatFitAreAllCounted(boolean keepsTimeline) {
        Activity activity = new Activity(keepsTimeline);
        for (int table = 0; table < 1280; table++) {
            activity.record(Work.current(), Activity.Type.QUERY, "select * from t" + table, 0, 1, 0);
        }
        Measurement cost = measured(activity);
        assertEquals(1280, cost.statements);
        assertEquals(129, cost.operations.size());
        assertEquals(1280 - 128, cost.operations.get(128).count);
        assertEquals(keepsTimeline ? 200 : 0, cost.timeline == null ? 0 : cost.timeline.events().size());
    }
}
