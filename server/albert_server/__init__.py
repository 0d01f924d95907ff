"""The King Albert race server. It is run by `king-albert serve`; nothing in this package is a public interface."""
