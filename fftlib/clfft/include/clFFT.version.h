#ifndef CLFFT_VERSION_H
#define CLFFT_VERSION_H

/* The release of clFFT whose interface this is. */
#define clfftVersionMajor 2
#define clfftVersionMinor 12
#define clfftVersionPatch 2

#endif
