package example;

import java.nio.file.Path;
import org.latens.core.Monitor;
import org.latens.core.Run;
import org.latens.core.Table;
import org.latens.core.TaggedData;
import org.latens.io.DataFiles;
import org.latens.io.ReadOptions;
import org.latens.labels.Cleaner;
import org.latens.labels.Cleaning;
import org.latens.network.Network;
import org.latens.network.NetworkLearner;

/** Runs both jobs on the examples in the given folder, and fails if either finds nothing. */
public final class BothJobs {
  private BothJobs() {}

  public static void main(String[] arguments) {
    Path songsFile = Path.of(arguments[0], "songs.csv");
    TaggedData songs =
        DataFiles.readTagged(songsFile, ReadOptions.defaults(), Monitor.SILENT).data();
    Cleaning cleaning = Cleaner.defaults().clean(songs, Run.defaults());
    if (cleaning.cleaned().equals(songs.candidates())) {
      throw new IllegalStateException("no false tag was found");
    }
    Path surveyFile = Path.of(arguments[0], "survey.csv");
    Table survey = DataFiles.readTable(surveyFile, ReadOptions.defaults(), Monitor.SILENT);
    Network network = NetworkLearner.defaults().fit(survey, Run.defaults());
    if (network.communityCount() != 4) {
      throw new IllegalStateException(
          network.communityCount() + " communities, but 4 were planted");
    }
  }
}
