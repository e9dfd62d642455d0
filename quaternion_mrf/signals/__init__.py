"""The quaternion Fourier transform (Eq. 13), correlation (18, 19) and the SSD (14-17, 20, 21).

Read fourier.py, correlation.py and ssd.py in that order. An image has M rows and N columns, and a pixel is
indexed ``[m, n]``. A stack of images has more axes in front of these two.
"""
