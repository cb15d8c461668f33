package dev.savegraph.internal.extern;

import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/**
 * A {@link GregorianCalendar}, as five words: its milliseconds, its time zone, whether it is
 * lenient, the first day of its week, and the least number of days in the first week of a year.
 */
final class CalendarAdapter implements ExternAdapter {
  @Override
  public Object toStored(Object value) {
    // Reading the time of the calendar itself would settle the fields that were set last.
    Calendar calendar = (Calendar) ((Calendar) value).clone();
    String text =
        calendar.getTimeInMillis()
            + " "
            + calendar.getTimeZone().getID()
            + " "
            + calendar.isLenient()
            + " "
            + calendar.getFirstDayOfWeek()
            + " "
            + calendar.getMinimalDaysInFirstWeek();
    if (value.getClass() != GregorianCalendar.class || !fromStored(text).equals(calendar)) {
      throw new IllegalArgumentException(
          "a calendar or time zone with rules of its own needs an adapter of your own");
    }
    return text;
  }

  @Override
  public Object fromStored(Object stored) {
    String[] words = (stored.equals("") ? "0 UTC true 1 1" : (String) stored).split(" ", 5);
    Calendar calendar = new GregorianCalendar(TimeZone.getTimeZone(words[1]));
    calendar.setLenient(Boolean.parseBoolean(words[2]));
    calendar.setFirstDayOfWeek(Integer.parseInt(words[3]));
    calendar.setMinimalDaysInFirstWeek(Integer.parseInt(words[4]));
    calendar.setTimeInMillis(Long.parseLong(words[0]));
    return calendar;
  }

  @Override
  public boolean copyInto(Object own, Object loaded) {
    Calendar from = (Calendar) loaded;
    Calendar to = (Calendar) own;
    to.setTimeZone(from.getTimeZone());
    to.setLenient(from.isLenient());
    to.setFirstDayOfWeek(from.getFirstDayOfWeek());
    to.setMinimalDaysInFirstWeek(from.getMinimalDaysInFirstWeek());
    to.setTimeInMillis(from.getTimeInMillis());
    return to.equals(from);
  }
}
