#include "analysis/series.h"

#include <math.h>
#include <stdbool.h>

void series_add_run(struct series *series, size_t rows, const double *values, size_t stride)
{
    series->rows = rows;
    series->runs++;
    for (size_t row = 0; row < rows; row++)
        VECTOR_PUSH(&series->values, isfinite(values[row * stride]) ? values[row * stride] : NAN);
}

void series_close(struct series *series)
{
    double *column = memory_allocate(series->runs * sizeof(*column));
    series->by_row = memory_resize(series->by_row, (series->rows + 1) * sizeof(*series->by_row));
    for (size_t row = 0; row < series->rows; row++) {
        bool is_known = true;
        for (size_t run = 0; run < series->runs; run++)
            is_known &= !isnan(column[run] = series->values.items[run * series->rows + row]);
        series->by_row[row] =
            is_known ? statistics_of(column, series->runs) : (struct statistics){NAN, 0, NAN, NAN};
    }
    free(column);
}

void series_release(struct series *series)
{
    VECTOR_RELEASE(&series->values);
    free(series->by_row);
    *series = (struct series){0};
}

struct reading series_sum(const struct series *series, const uint32_t *rows, size_t count)
{
    if (count == 1 && series->runs && !isnan(series->by_row[*rows].median))
        return (struct reading){series->by_row[*rows].median, series->by_row[*rows].spread};
    double *sums = memory_allocate(series->runs * sizeof(*sums));
    double total = 0;
    bool has_any = !count;
    for (size_t i = 0; series->runs && i < count; i++) {
        if (isnan(series->by_row[rows[i]].median))
            continue;
        has_any = true;
        total += series->by_row[rows[i]].median;
        for (size_t run = 0; run < series->runs; run++)
            sums[run] += series->values.items[run * series->rows + rows[i]];
    }
    struct reading sum = {has_any ? total : NAN, statistics_of(sums, series->runs).spread};
    free(sums);
    return sum;
}
